package dev.rocprofsys.core.buffer;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** When recording was last paused and resumed, so that an event that arrives late is judged by its own time. */
final class Pauses {
    private static final int REMEMBERED = 1024;

    private final AtomicLongArray times = new AtomicLongArray(REMEMBERED);

    /** Odd while paused. */
    private final AtomicLong switches = new AtomicLong();

    void set(boolean paused) {
        long count = switches.get();
        if (isPausedAfter(count) != paused) {
            times.set((int) (count % REMEMBERED), System.nanoTime());
            switches.compareAndSet(count, count + 1);
        }
    }

    long lastSwitch() {
        long count = switches.get();
        return count == 0 ? Long.MIN_VALUE : times.get((int) ((count - 1) % REMEMBERED));
    }

    /** A time that is too far back to tell counts as paused. */
    boolean include(long time) {
        long latest = switches.get();
        for (long count = latest; count > latest - REMEMBERED; count--) {
            if (count == 0 || times.get((int) ((count - 1) % REMEMBERED)) - time <= 0) {
                return isPausedAfter(count);
            }
        }
        return true;
    }

    private static boolean isPausedAfter(long count) {
        return count % 2 == 1;
    }
}
