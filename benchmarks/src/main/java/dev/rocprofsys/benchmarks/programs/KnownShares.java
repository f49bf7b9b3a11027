package dev.rocprofsys.benchmarks.programs;

/**
 * Spends three quarters of its time in {@code heavy} and the rest in {@code light}: both run the same chain of dependent
 * steps, and one is called three times as often. They have no loop, and so no safepoint for a sampler to lean on.
 */
public final class KnownShares {
    public static final double HEAVY_PERCENT = 75;

    private static final long NANOS = 6_000_000_000L;

    private KnownShares() {}

    public static void main(String[] args) {
        long state = 1;
        for (long end = System.nanoTime() + NANOS; System.nanoTime() < end; ) {
            state = round(state);
        }
        System.out.println(state);
    }

    private static long round(long seed) {
        long state = seed;
        for (int i = 0; i < 2_000; i++) {
            state = light(heavy(heavy(heavy(state))));
        }
        return state;
    }

    private static long heavy(long state) {
        return steps(steps(steps(steps(state))));
    }

    private static long light(long state) {
        return steps(steps(steps(steps(state))));
    }

    private static long steps(long state) {
        long x = (state ^ state >>> 31) * 0x9E3779B97F4A7C15L;
        x = (x ^ x >>> 29) * 0xBF58476D1CE4E5B9L;
        x = (x ^ x >>> 27) * 0x94D049BB133111EBL;
        return (x ^ x >>> 33) * 0xD6E8FEB86659FD93L;
    }
}
