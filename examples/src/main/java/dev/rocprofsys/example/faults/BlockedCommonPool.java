package dev.rocprofsys.example.faults;

import java.util.stream.IntStream;

/** Calls a slow service from a parallel stream, whose pool has only a thread for each core. */
public final class BlockedCommonPool {
    private static final int CALLS = Work.sized(60) * Work.CORES;

    private BlockedCommonPool() {}

    public static void main(String[] args) throws Exception {
        Work.run(args, BlockedCommonPool::downloadAll, () -> Work.sumInPool(CALLS, CALLS, BlockedCommonPool::download));
    }

    private static long downloadAll() {
        return IntStream.range(0, CALLS)
                .parallel()
                .mapToLong(BlockedCommonPool::download)
                .sum();
    }

    private static long download(int page) {
        return Work.fetch(page, 50);
    }
}
