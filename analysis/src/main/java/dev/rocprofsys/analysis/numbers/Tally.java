package dev.rocprofsys.analysis.numbers;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums by key. */
public final class Tally<K> {
    private final Map<K, long[]> sums = new LinkedHashMap<>();
    private long total;
    // Most amounts are for the same key as the one before.
    private @Nullable K lastKey;
    private long[] lastSum = {0};

    public void add(K key, long amount) {
        if (key != lastKey) {
            lastSum = sums.computeIfAbsent(key, unused -> new long[1]);
            lastKey = key;
        }
        lastSum[0] += amount;
        total += amount;
    }

    public long get(K key) {
        long[] sum = sums.get(key);
        return sum == null ? 0 : sum[0];
    }

    public boolean has(K key) {
        return sums.containsKey(key);
    }

    /** In the order of their first use. */
    public Set<K> keys() {
        return sums.keySet();
    }

    public long total() {
        return total;
    }

    public double share(K key) {
        return total == 0 ? 0 : get(key) / (double) total;
    }

    /** The keys, from the largest sum down. */
    public List<K> ranked() {
        return sums.keySet().stream()
                .sorted(Comparator.comparingLong(this::get).reversed())
                .toList();
    }

    public K largestOr(K otherwise) {
        return sums.keySet().stream().max(Comparator.comparingLong(this::get)).orElse(otherwise);
    }
}
