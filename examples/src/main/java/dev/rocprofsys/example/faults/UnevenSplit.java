package dev.rocprofsys.example.faults;

/** Gives each thread the same number of rows, but the costly rows all come first. */
public final class UnevenSplit {
    private static final int ROWS_PER_THREAD = Work.sized(250);

    private UnevenSplit() {}

    public static void main(String[] args) throws Exception {
        Work.run(
                args,
                () -> Work.sumInPool(Work.CORES, Work.CORES, UnevenSplit::block),
                () -> Work.sumInPool(Work.CORES, Work.CORES * ROWS_PER_THREAD, UnevenSplit::row));
    }

    private static long block(int block) {
        long sum = 0;
        for (int i = 0; i < ROWS_PER_THREAD; i++) {
            sum += row(block * ROWS_PER_THREAD + i);
        }
        return sum;
    }

    private static long row(int row) {
        return Work.compute(row, row < ROWS_PER_THREAD ? 12 : 1);
    }
}
