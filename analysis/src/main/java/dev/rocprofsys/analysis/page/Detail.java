package dev.rocprofsys.analysis.page;

/**
 * How much a page holds. Names may be long and many, so only a trial tells what fits, and each failed trial halves the
 * detail. Totals stay true at every level.
 *
 * @param shrink a power of two, which is 1 for the most detail
 */
record Detail(int shrink) {
    static final Detail FULL = new Detail(1);

    /** A browser sums this much in a small part of the 200 ms that a selection may take. */
    static final long MOST_WEIGHT = 1_000_000;

    private static final int MOST_STEPS = 500;
    private static final int MOST_CELLS = 250_000;
    private static final int MOST_LANES = 2048;
    private static final int MOST_FRAMES = 500_000;
    private static final int MOST_ROWS = 100;
    private static final int LEAST_ROWS = 16;
    private static final int MOST_CHARACTERS = 600;
    private static final int LEAST_CHARACTERS = 60;
    private static final int NAMELESS = 64;

    Detail halved() {
        return new Detail(Math.multiplyExact(2, shrink));
    }

    int steps(int lanes) {
        return Math.min(MOST_STEPS, MOST_CELLS / Math.max(1, lanes)) / shrink;
    }

    int lanes() {
        return MOST_LANES / shrink;
    }

    /** Over all stacks. */
    int frames() {
        return MOST_FRAMES / shrink;
    }

    /** Of a table that is about the whole run. */
    int rows() {
        return Math.max(LEAST_ROWS, MOST_ROWS / shrink);
    }

    int characters() {
        return Math.max(LEAST_CHARACTERS, MOST_CHARACTERS / shrink);
    }

    /** The last resort, for a run with a name of its own for every task or wait, is to sum over all names. */
    boolean hasNames() {
        return shrink < NAMELESS;
    }
}
