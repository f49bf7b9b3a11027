package dev.rocprofsys.analysis.numbers;

import java.util.Arrays;

/** A list that grows in pages, and so never needs room for two copies of itself. */
public final class Longs {
    private static final int PAGE_BITS = 13;
    private static final int PAGE = 1 << PAGE_BITS;

    private long[][] pages = {{}};
    private int size;

    public int size() {
        return size;
    }

    public long get(int index) {
        return pages[index >>> PAGE_BITS][index & (PAGE - 1)];
    }

    public void set(int index, long value) {
        pages[index >>> PAGE_BITS][index & (PAGE - 1)] = value;
    }

    public void increase(int index, long amount) {
        set(index, get(index) + amount);
    }

    public void add(long value) {
        int page = size >>> PAGE_BITS;
        if (page == 0 && size == pages[0].length) {
            // Most lists belong to one thread of many, and stay short.
            pages[0] = Arrays.copyOf(pages[0], Math.max(2, 2 * size));
        } else if (page > 0 && (size & (PAGE - 1)) == 0) {
            pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
            pages[page] = new long[PAGE];
        }
        set(size++, value);
    }

    public void removeLast() {
        size--;
    }

    public void clear() {
        pages = new long[][] {{}};
        size = 0;
    }

    /** In a sorted list, the index of the first value that is at least this one. */
    public int countBelow(long value) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (get(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public long[] sorted() {
        long[] values = new long[size];
        Arrays.setAll(values, this::get);
        Arrays.sort(values);
        return values;
    }

    /** Two numbers that are not negative, as one element. */
    public static long pair(int high, int low) {
        return (long) high << Integer.SIZE | low;
    }

    public static int high(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    public static int low(long pair) {
        return (int) pair;
    }
}
