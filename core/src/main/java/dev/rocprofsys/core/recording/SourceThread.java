package dev.rocprofsys.core.recording;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Heap;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The thread behind one feature. It waits out a full heap, and any other fault switches the feature off. */
public abstract class SourceThread extends AgentThread {
    /** Each try on a full heap costs the application a full collection. */
    private static final long BACK_OFF_NANOS = 1_000_000_000;

    private static final long HEAP_INTERVAL_NANOS = 20_000_000;

    protected final Recording recording;
    private final String feature;
    private volatile boolean awaitsHeap;
    private volatile @Nullable Throwable fault;

    /** The {@code feature} completes "Not recording ...". */
    protected SourceThread(Recording recording, String job, String feature) {
        super(job);
        this.recording = recording;
        this.feature = feature;
    }

    /** After a full heap it is called again, and must take up the work where it stopped. */
    protected abstract void work() throws Exception;

    /** Returns false if the recording ends before the heap has room and has stopped filling up. */
    protected final boolean awaitSteadyHeap() {
        return awaitHeap(false);
    }

    /** As {@link #awaitSteadyHeap}, but it waits only while the heap is cramped. */
    protected final boolean awaitRoom() {
        return awaitHeap(true);
    }

    private boolean awaitHeap(boolean onlyWhileCramped) {
        for (Heap heap = new Heap(); (!onlyWhileCramped || Heap.isCramped()) && !heap.hasSteadyRoom(); ) {
            if (!recording.sleepUntil(System.nanoTime() + HEAP_INTERVAL_NANOS)) {
                return false;
            }
        }
        return true;
    }

    public final void launch() {
        recording.add(new Reporter());
        start();
    }

    @Override
    public final void run() {
        do {
            try {
                awaitsHeap = false;
                work();
            } catch (OutOfMemoryError e) {
                awaitsHeap = true;
            } catch (Exception | Error e) {
                fault = e;
            }
        } while (awaitsHeap && recording.sleepUntil(System.nanoTime() + BACK_OFF_NANOS));
    }

    /** Reports from the drain, which tries again if the heap has no room for the message. */
    private final class Reporter implements Source {
        @Override
        public void poll() {
            Throwable found = fault;
            if (found != null) {
                recording
                        .losses()
                        .disable(feature, found instanceof IOException ? found.getMessage() + "" : found + "");
                fault = null;
            }
        }

        @Override
        public void stop() {
            poll();
            if (awaitsHeap) {
                recording.losses().disable("the last " + feature, "the program's heap was full");
            }
        }
    }
}
