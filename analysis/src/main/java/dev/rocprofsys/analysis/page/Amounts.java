package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.numbers.LongIntMap;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Numbering;
import java.util.AbstractList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Amounts by lane, step and key, in columns. Every linked part of the page is a sum over the selected rows of such a
 * table.
 *
 * @param key for each row, an index into {@code keys}
 */
record Amounts<K>(List<K> keys, List<Long> lane, List<Long> step, List<Long> key, List<Long> amount) {
    /** Digits beyond these are noise, and would not compress. */
    private static final long PRECISION = 10_000;

    static final class Builder<K> {
        private final Numbering<K> keys = new Numbering<>();
        private final LongIntMap rowsPlusOne = new LongIntMap();
        private final Longs cells = new Longs();
        private final Longs amounts = new Longs();

        /** Returns the row. The lane and the step must each fit in 15 bits. */
        int add(int lane, int step, K key, long amount) {
            long cell = Longs.pair(keys.numberOf(key), lane << Short.SIZE | step);
            if (rowsPlusOne.get(cell) == 0) {
                cells.add(cell);
                amounts.add(0);
                rowsPlusOne.put(cell, cells.size());
            }
            int row = rowsPlusOne.get(cell) - 1;
            amounts.increase(row, amount);
            return row;
        }

        Amounts<K> build() {
            return new Amounts<>(
                    IntStream.range(0, keys.size()).mapToObj(keys::get).toList(),
                    column(cells, cell -> Longs.low(cell) >>> Short.SIZE),
                    column(cells, cell -> (short) cell),
                    column(cells, Longs::high),
                    column(amounts, Amounts::rounded));
        }
    }

    int rows() {
        return amount.size();
    }

    /** A view, since a million boxed numbers would take much memory. */
    static List<Long> column(Longs values, LongUnaryOperator convert) {
        return new AbstractList<>() {
            @Override
            public Long get(int row) {
                return convert.applyAsLong(values.get(row));
            }

            @Override
            public int size() {
                return values.size();
            }
        };
    }

    static long rounded(long amount) {
        long unit = 1;
        while (amount / unit >= PRECISION) {
            unit *= 10;
        }
        return Math.round(amount / (double) unit) * unit;
    }
}
