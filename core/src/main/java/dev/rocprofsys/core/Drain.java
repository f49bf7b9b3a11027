package dev.rocprofsys.core;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.output.Facts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** The thread that moves events from the buffers into the sink, and the only one that touches files. */
final class Drain extends AgentThread {
    /** Leaves most of the second that a kill may cost for a late pass, and for begins that a sink holds back. */
    private static final long INTERVAL_NANOS = 200_000_000;

    private static final long BACK_OFF_NANOS = 2_000_000_000;

    private final Recording recording;
    private final Sink.Factory sinks;
    private final List<Source> sources = new CopyOnWriteArrayList<>();
    private volatile boolean finishing;
    private volatile boolean completed;

    Drain(Recording recording, Sink.Factory sinks) {
        super("drain");
        this.recording = recording;
        this.sinks = sinks;
    }

    void add(Source source) {
        sources.add(source);
    }

    boolean isFinishing() {
        return finishing;
    }

    /** Asks for a last pass, and tells whether it ended well in time. */
    boolean finish(long timeoutMillis) {
        for (Source source : sources) {
            source.windDown();
        }
        finishing = true;
        LockSupport.unpark(this);
        endsWithin(timeoutMillis);
        return completed;
    }

    @Override
    public void run() {
        Buffers buffers = recording.buffers();
        try (Sink sink = sinks.open()) {
            recording.writeMetadata();
            while (!finishing) {
                boolean passed = passUnlessHeapIsFull(buffers, sink);
                // An application that interrupts every thread must not make this one spin.
                Thread.interrupted();
                LockSupport.parkNanos(INTERVAL_NANOS);
                if (!passed) {
                    backOff();
                }
            }
            Thread.interrupted();
            for (Source source : sources) {
                call(source, true);
            }
            buffers.close();
            deliverTo(sink);
            buffers.drainForTheLastTime(sink);
            recording.facts().put(Facts.ENDED, true);
            sink.describe(recording.facts().asJson());
        } catch (IOException | RuntimeException | Error e) {
            buffers.close();
            recording.stopAfter(e);
        }
        recording.writeMetadata();
        completed = true;
    }

    private void deliverTo(Sink sink) throws IOException {
        for (Source source : sources) {
            source.deliver(sink);
        }
    }

    private boolean passUnlessHeapIsFull(Buffers buffers, Sink sink) throws IOException {
        try {
            for (Source source : sources) {
                call(source, false);
            }
            sink.describe(recording.facts().asJson());
            deliverTo(sink);
            buffers.drain(sink);
            sink.flush();
            return true;
        } catch (OutOfMemoryError e) {
            // The application may yet free its heap. The next pass takes up what this one left.
            return false;
        }
    }

    /** Each try on a full heap costs the application a full collection. */
    private void backOff() {
        long end = System.nanoTime() + BACK_OFF_NANOS;
        while (!finishing && System.nanoTime() - end < 0) {
            Thread.interrupted();
            LockSupport.parkNanos(INTERVAL_NANOS);
        }
    }

    /** A source that fails is dropped, and the others go on. */
    private void call(Source source, boolean last) {
        try {
            if (last) {
                source.stop();
            } else {
                source.poll();
            }
        } catch (RuntimeException | LinkageError e) {
            sources.remove(source);
            recording.losses().noteFault("the events of " + source.getClass().getSimpleName(), e);
        }
    }
}
