package dev.rocprofsys.agent.probe;

/** Carries a slice from a hook's entry to its exit, which must run even if the slice was not recorded. */
final class Tokens {
    private Tokens() {}

    static long of(int slice) {
        return 1L << Integer.SIZE | slice;
    }

    static int slice(long token) {
        return (int) token;
    }
}
