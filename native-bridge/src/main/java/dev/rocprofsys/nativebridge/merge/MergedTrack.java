package dev.rocprofsys.nativebridge.merge;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the events that Java code recorded on a track, and draws before each the native ones that came earlier. */
final class MergedTrack implements TrackSink {
    private static final long NO_READING = -1;

    private final MergingSink merger;
    private final NativeThread thread;
    private final SliceStack slices;
    private final List<SliceStack.Entry> open = new ArrayList<>();
    private long cpuTime = NO_READING;

    MergedTrack(MergingSink merger, NativeThread thread) {
        this.merger = merger;
        this.thread = thread;
        this.slices = thread.slices();
    }

    @Override
    public void begin(long time, Name category, Name name, @Nullable Details details) throws IOException {
        catchUpTo(time);
        open.add(slices.begin(time, category, name, details));
    }

    @Override
    public void leaf(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
        merger.readUpTo(end);
        if (thread.hasRecordBefore(end)) {
            TrackSink.super.leaf(begin, end, category, name, details);
        } else {
            catchUpTo(begin);
            slices.leaf(begin, end, category, name, details);
        }
    }

    @Override
    public void amend(int depth, Details details) {
        if (open.get(depth).isOpen()) {
            slices.sink.amend(open.get(depth).depth, details);
        }
    }

    @Override
    public void fork(long time, int depth, long arrow) throws IOException {
        catchUpTo(time);
        if (open.get(depth).isOpen()) {
            slices.sink.fork(slices.advanceTo(time), open.get(depth).depth, arrow);
        }
    }

    @Override
    public void end(long time) throws IOException {
        catchUpTo(time);
        slices.end(open.get(open.size() - 1), time);
        open.remove(open.size() - 1);
    }

    @Override
    public void cpuTime(long nanos) {
        cpuTime = nanos;
    }

    @Override
    public void instant(long time, Name category, Name name, @Nullable Details details) throws IOException {
        catchUpTo(time);
        slices.sink.instant(slices.advanceTo(time), category, name, details);
    }

    @Override
    public void counter(long time, Name name, Name unit, double value) throws IOException {
        catchUpTo(time);
        slices.sink.counter(time, name, unit, value);
    }

    @Override
    public void renamed() throws IOException {
        slices.sink.renamed();
    }

    @Override
    public void close() {
        try {
            merger.closeTrack(thread);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The reading of the CPU clock belongs to the Java event, so it follows the native ones. */
    private void catchUpTo(long time) throws IOException {
        thread.hadJavaEvents = true;
        merger.readUpTo(time);
        thread.drawBefore(time, Long.MAX_VALUE);
        thread.endIfDropped();
        if (cpuTime != NO_READING) {
            slices.sink.cpuTime(cpuTime);
            cpuTime = NO_READING;
        }
    }
}
