package com.acme;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Traced;

/** What the manual's patterns select. */
final class Db {
    long query(int row) {
        for (long start = System.nanoTime(); System.nanoTime() - start < 1_000_000; ) {
            Thread.onSpinWait();
        }
        Profiler.progress("query");
        return decode(row);
    }

    @Traced
    private static long decode(int row) {
        return row;
    }
}
