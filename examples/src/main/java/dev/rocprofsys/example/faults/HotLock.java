package dev.rocprofsys.example.faults;

import java.util.HashMap;
import java.util.Map;

/** Computes the entries of a cache while it holds the cache's lock. */
public final class HotLock {
    private static final int KEYS = Work.sized(600);

    private final Map<Integer, Long> cache = new HashMap<>();

    private HotLock() {}

    public static void main(String[] args) throws Exception {
        HotLock prices = new HotLock();
        Work.run(
                args,
                () -> Work.sumInPool(2 * Work.CORES, KEYS, prices::computeUnderLock),
                () -> Work.sumInPool(2 * Work.CORES, KEYS, prices::computeThenLock));
    }

    private synchronized long computeUnderLock(int key) {
        return store(key, Work.compute(key, 5));
    }

    private long computeThenLock(int key) {
        return store(key, Work.compute(key, 5));
    }

    private synchronized long store(int key, long price) {
        return cache.merge(key, price, Long::sum);
    }
}
