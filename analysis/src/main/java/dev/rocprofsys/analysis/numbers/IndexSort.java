package dev.rocprofsys.analysis.numbers;

import java.util.function.IntBinaryOperator;

/** A stable merge sort of indices, which the JDK has only for objects. It is quick on what is nearly in order. */
public final class IndexSort {
    private IndexSort() {}

    public static void sort(int[] indices, IntBinaryOperator comparator) {
        sort(indices, 0, indices.length, new int[indices.length / 2 + 1], comparator);
    }

    public static void sort(int[] indices, int from, int to, IntBinaryOperator comparator) {
        sort(indices, from, to, new int[(to - from) / 2 + 1], comparator);
    }

    private static void sort(int[] indices, int from, int to, int[] left, IntBinaryOperator comparator) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(indices, from, middle, left, comparator);
        sort(indices, middle, to, left, comparator);
        if (comparator.applyAsInt(indices[middle - 1], indices[middle]) <= 0) {
            return;
        }
        System.arraycopy(indices, from, left, 0, middle - from);
        for (int next = from, i = 0, j = middle; i < middle - from; next++) {
            boolean takeLeft = j == to || comparator.applyAsInt(left[i], indices[j]) <= 0;
            indices[next] = takeLeft ? left[i++] : indices[j++];
        }
    }
}
