package dev.rocprofsys.causal.delay;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Holds the calling thread up. It sleeps and does not park, since parking would use up a permit that is meant for the
 * application. A sleep ends late, so the last stretch is spun, by as many threads as leave half the cores free.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing depends on it.
final class Pause {
    private static final long MILLISECOND = 1_000_000;

    /** So that a pause soon sees that its experiment is over. */
    private static final long MAX_STEP = 10 * MILLISECOND;

    private static final long LATENESS = 200_000;
    private static final int MAX_SPINNERS = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private static final AtomicInteger SPINNERS = new AtomicInteger();

    private Pause() {}

    /** Takes a step towards a pause of this length. The caller measures how far it got. */
    static void towards(long nanos) {
        if (Thread.currentThread().isInterrupted()) {
            // A sleep would clear the flag for others to see.
            Thread.yield();
        } else if (nanos >= MILLISECOND + LATENESS) {
            // JDK 17 rounds any other length up.
            sleep(Math.min(MAX_STEP, nanos - LATENESS) / MILLISECOND * MILLISECOND);
        } else if (!spin(nanos)) {
            sleep(nanos);
        }
    }

    private static boolean spin(long nanos) {
        long end = System.nanoTime() + nanos;
        int spinners = SPINNERS.incrementAndGet();
        try {
            while (spinners <= MAX_SPINNERS && System.nanoTime() - end < 0) {
                Thread.yield();
            }
            return spinners <= MAX_SPINNERS;
        } finally {
            SPINNERS.decrementAndGet();
        }
    }

    private static void sleep(long nanos) {
        try {
            Thread.sleep(nanos / MILLISECOND, (int) (nanos % MILLISECOND));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
