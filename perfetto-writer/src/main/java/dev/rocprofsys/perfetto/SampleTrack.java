package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.StackSample.Frame;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Draws one thread's samples as slices. A frame's slice runs from the first sample that has it to the first without. */
final class SampleTrack {
    private static final Name CATEGORY = new Name(Categories.TIMER_SAMPLING, Names.SAMPLING_ID);

    /** Tells an estimate from the slice of a traced method, which may have the same name. */
    private static final String MARK = "~";

    private static final int MAX_DEPTH = 128;

    /** How late the next sample may be, as it is when the thread had to wait for a core, and still join on. */
    private static final long SLACK_NANOS = 20_000_000;

    /** With no sample to follow, the thread may have ended at any moment after its last. */
    private static final long MAX_TAIL_NANOS = 4_000_000;

    /** The thread's own track shows these already, as tasks and waits. */
    private static final Pattern PLUMBING = Pattern.compile("java\\.lang\\.Thread\\.run|java\\.util\\.concurrent\\."
            + "(FutureTask|Executors|(Scheduled)?ThreadPoolExecutor|ForkJoin|CompletableFuture)");

    private final TrackWriter writer;
    private final List<Name> open = new ArrayList<>();
    private long lastTime;
    private long lastWeight;

    SampleTrack(TrackWriter writer, long firstTime) {
        this.writer = writer;
        this.lastTime = firstTime;
    }

    long lastTime() {
        return lastTime;
    }

    /** Has the file introduce the thread, which a sample only gives the number of. */
    void describe() throws IOException {
        writer.describe();
    }

    void draw(StackSample sample) throws IOException {
        boolean timed = sample.kind() == Kind.CPU || sample.kind() == Kind.WALL;
        if (!timed || sample.time() < lastTime) {
            return;
        }
        if (sample.time() - lastTime > lastWeight + SLACK_NANOS) {
            endAll();
        }
        lastTime = sample.time();
        lastWeight = sample.weight();
        int depth = 0;
        for (Frame frame : sample.stack()) {
            Name name = frame.name();
            if (depth < open.size() && open.get(depth).equals(name)) {
                depth++;
            } else if (depth < MAX_DEPTH && !PLUMBING.matcher(name.text()).lookingAt()) {
                endFrom(depth++, lastTime);
                writer.begin(lastTime, CATEGORY, new Name(MARK + name.text(), name.id()), null);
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
