package dev.rocprofsys.core.recording;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.output.Facts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that moves events from the buffers into the sink, and the only one that touches files. */
final class Drain extends AgentThread {
    /** Leaves most of the second that a kill may cost for a late pass, and for begins that a sink holds back. */
    private static final long INTERVAL_NANOS = 200_000_000;

    /** Under load there are hundreds of passes a second, too many to encode the facts in each. */
    private static final long FACTS_NANOS = 500_000_000;

    private static final long BACK_OFF_NANOS = 2_000_000_000;

    private final Recording recording;
    private final Sink.Factory sinks;
    private final List<Source> sources = new CopyOnWriteArrayList<>();
    private volatile boolean finishing;
    private volatile @Nullable Throwable failure;
    private boolean wroteMetadata;
    private long factsDue = System.nanoTime();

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

    /** Asks for a last pass, and tells whether it ended in time. */
    boolean finish(long timeoutMillis) {
        for (Source source : sources) {
            source.windDown();
        }
        finishing = true;
        LockSupport.unpark(this);
        boolean ended = endsWithin(timeoutMillis);
        reportFailure();
        return ended;
    }

    @Override
    public void run() {
        Buffers buffers = recording.buffers();
        try (Sink sink = openSink()) {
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
            failure = e;
            reportFailure();
        }
        try {
            recording.writeMetadata();
        } catch (RuntimeException | Error e) {
            failure = failure == null ? e : failure;
        }
    }

    private Sink openSink() throws IOException {
        while (true) {
            try {
                return sinks.open();
            } catch (OutOfMemoryError e) {
                if (finishing) {
                    throw e;
                }
                backOff();
            }
        }
    }

    /** On a full heap the finalizer tries again. */
    private void reportFailure() {
        try {
            Throwable found = failure;
            if (found != null) {
                recording.stopAfter(found);
            }
        } catch (OutOfMemoryError e) {
            // There is no room for the message yet.
        }
    }

    private void deliverTo(Sink sink) throws IOException {
        for (Source source : sources) {
            source.deliver(sink);
        }
    }

    private boolean passUnlessHeapIsFull(Buffers buffers, Sink sink) throws IOException {
        try {
            if (!wroteMetadata) {
                recording.writeMetadata();
                wroteMetadata = true;
            }
            for (Source source : sources) {
                call(source, false);
            }
            if (System.nanoTime() - factsDue >= 0) {
                sink.describe(recording.facts().asJson());
                factsDue = System.nanoTime() + FACTS_NANOS;
            }
            // A thread's own events introduce it better than a sample of it does, so they go first.
            buffers.drain(sink);
            deliverTo(sink);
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
        } catch (OutOfMemoryError e) {
            if (!last) {
                throw e;
            }
            recording.losses().drop(Losses.Cause.EXHAUSTED, 1);
        } catch (RuntimeException | LinkageError e) {
            sources.remove(source);
            recording.losses().noteFault("the events of " + source.getClass().getSimpleName(), e);
        }
    }
}
