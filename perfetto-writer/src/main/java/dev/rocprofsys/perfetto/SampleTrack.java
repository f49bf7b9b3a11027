package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.StackSample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Draws one thread's samples as slices. A frame's slice runs from the first sample that has it to the first without. */
final class SampleTrack {
    private static final Name CATEGORY = new Name(Categories.TIMER_SAMPLING, Names.SAMPLING_ID);

    /** How late the next sample may be, as it is when the thread had to wait for a core, and still join on. */
    private static final long SLACK_NANOS = 20_000_000;

    /** With no sample to follow, the thread may have ended at any moment after its last. */
    private static final long MAX_TAIL_NANOS = 4_000_000;

    private final TrackWriter writer;
    private final List<Name> open = new ArrayList<>();
    private long lastTime;
    private long lastWeight;
    private long lastSeen;

    SampleTrack(TrackWriter writer, long firstTime) {
        this.writer = writer;
        this.lastSeen = firstTime;
    }

    /** The time of the thread's latest sample, drawn or not. */
    long lastSeen() {
        return lastSeen;
    }

    /** Has the file introduce the thread, which a sample only gives the number of. */
    void describe() throws IOException {
        writer.describeThread();
    }

    @OutOfLine
    void draw(StackSample sample) throws IOException {
        lastSeen = Math.max(lastSeen, sample.time());
        if (sample.outline().isEmpty() || sample.time() < lastTime) {
            return;
        }
        if (lastWeight == 0) {
            writer.nameAfterThread(sample.threadName(), " samples");
        } else if (sample.time() - lastTime > lastWeight + SLACK_NANOS) {
            endAll();
        }
        lastTime = sample.time();
        lastWeight = sample.weight();
        int depth = 0;
        for (Name name : sample.outline()) {
            if (depth < open.size() && open.get(depth).text().equals(name.text())) {
                depth++;
            } else {
                endFrom(depth++, lastTime);
                writer.begin(lastTime, CATEGORY, name, null);
                open.add(name);
            }
        }
        endFrom(depth, lastTime);
    }

    void close() throws IOException {
        endAll();
        writer.close();
    }

    private void endAll() throws IOException {
        endFrom(0, lastTime + Math.min(lastWeight, MAX_TAIL_NANOS));
    }

    private void endFrom(int depth, long time) throws IOException {
        while (open.size() > depth) {
            writer.end(time);
            open.remove(open.size() - 1);
        }
    }
}
