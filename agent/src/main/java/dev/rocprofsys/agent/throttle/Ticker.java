package dev.rocprofsys.agent.throttle;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.recording.Recording;
import org.jspecify.annotations.Nullable;

/**
 * A clock that costs one load to read. An event that is only counted cannot afford the real one, and this is enough to
 * notice that it has taken long.
 */
public final class Ticker extends AgentThread {
    public static final long TICK_NANOS = 5_000_000;

    private static final int REMEMBERED = 1 << 12;

    /** Other work that needs a steady beat. */
    public interface Listener {
        /** Returns the nanoseconds until it wants the next tick. */
        long tick();
    }

    private final Recording recording;
    private final long[] times = new long[REMEMBERED];
    private volatile long ticks = 1;
    private volatile @Nullable Listener listener;

    public Ticker(Recording recording) {
        super("ticker");
        this.recording = recording;
    }

    public void setListener(Listener value) {
        listener = value;
    }

    /** Always positive. */
    public long now() {
        return ticks;
    }

    /** A time at which an event was certainly going on, if it began at that tick and another has come since. */
    public long timeAfter(long tick) {
        return times[(int) Math.max(tick + 1, ticks - REMEMBERED + 2) & (REMEMBERED - 1)];
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes.
    public void run() {
        long pause = TICK_NANOS;
        while (recording.sleepUntil(System.nanoTime() + pause)) {
            times[(int) (ticks + 1) & (REMEMBERED - 1)] = System.nanoTime();
            // What the listener sees must not seem to have begun before an event of the tick that is ending.
            pause = tellListener();
            ticks++;
        }
    }

    private long tellListener() {
        Listener current = listener;
        try {
            return current == null ? TICK_NANOS : current.tick();
        } catch (OutOfMemoryError e) {
            // The application may yet free its heap, and each try until then costs it a full collection.
            return 200 * TICK_NANOS;
        } catch (RuntimeException | LinkageError e) {
            listener = null;
            recording.losses().noteFault("monitors and lasting waits", e);
            return TICK_NANOS;
        }
    }
}
