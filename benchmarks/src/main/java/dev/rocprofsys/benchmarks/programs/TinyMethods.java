package dev.rocprofsys.benchmarks.programs;

/** A loop that does nothing but call methods of a line each. Prints the time of its fastest round. */
public final class TinyMethods {
    private static final int ROUNDS = 30;
    private static final int CALLS = 10_000_000;

    private long state = 1;

    private TinyMethods() {}

    public static void main(String[] args) {
        TinyMethods generator = new TinyMethods();
        long fastest = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            generator.advance();
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        System.out.println("ms=" + fastest / 1e6 + " state=" + generator.state());
    }

    private void advance() {
        for (int i = 0; i < CALLS; i++) {
            setState(scramble(state()) + i);
        }
    }

    private long state() {
        return state;
    }

    private void setState(long value) {
        state = value;
    }

    private static long scramble(long value) {
        return value ^ (value >>> 7);
    }
}
