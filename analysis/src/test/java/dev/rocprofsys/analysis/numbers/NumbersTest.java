package dev.rocprofsys.analysis.numbers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds each collection to a plain one that does the same. */
class NumbersTest {
    private static final int SPAN = 100;

    private final Random random = new Random(1);

    @Test
    void intervalsAreSetsOfMoments() {
        for (int round = 0; round < 500; round++) {
            BitSet a = new BitSet();
            BitSet b = new BitSet();
            Intervals first = someIntervals(a);
            Intervals second = someIntervals(b);
            Intervals union = first.union(second);
            Intervals both = first.intersect(second);
            Intervals rest = first.minus(second);

            assertThat(first.overlap(20, 70)).isEqualTo(a.get(20, 70).cardinality());
            assertThat(IntStream.range(0, 2 * SPAN))
                    .allMatch(t -> union.contains(t) == (a.get(t) || b.get(t))
                            && both.contains(t) == (a.get(t) && b.get(t))
                            && rest.contains(t) == (a.get(t) && !b.get(t)));
        }
    }

    @Test
    void concurrencyCountsTheOpenSpans() {
        int[] open = new int[2 * SPAN];
        Concurrency.Builder spans = new Concurrency.Builder();
        for (int i = 0; i < 40; i++) {
            int from = random.nextInt(SPAN);
            int to = from + random.nextInt(20);
            spans.add(from, to);
            IntStream.range(from, to).forEach(time -> open[time]++);
        }

        assertThat(spans.build().area(10, 90, 3))
                .isEqualTo(IntStream.range(10, 90)
                        .map(time -> Math.min(3, open[time]))
                        .sum());
    }

    @Test
    void theMapForgetsOnlyWhatIsRemoved() {
        LongIntMap map = new LongIntMap();
        Map<Long, Integer> plain = new HashMap<>();
        for (int value = 1; value < 20_000; value++) {
            long key = random.nextInt(500) - 250L;
            assertThat(map.get(key)).isEqualTo(plain.getOrDefault(key, 0));
            if (random.nextBoolean()) {
                map.put(key, value);
                plain.put(key, value);
            } else {
                map.remove(key);
                plain.remove(key);
            }
        }
    }

    @Test
    void aListOfManyPagesSortsStably() {
        Longs values = new Longs();
        random.longs(20_000, 0, 50).forEach(values::add);
        int[] order = IntStream.range(0, values.size()).toArray();

        order = IndexSort.sorted(IntStream.of(order), values::get).stream()
                .mapToInt(index -> (int) index)
                .toArray();

        assertThat(order)
                .isEqualTo(IntStream.range(0, values.size())
                        .boxed()
                        .sorted(Comparator.comparingLong(values::get))
                        .mapToInt(i -> i)
                        .toArray());
    }

    private Intervals someIntervals(BitSet moments) {
        Intervals.Builder spans = new Intervals.Builder();
        for (int i = random.nextInt(10); i > 0; i--) {
            int from = random.nextInt(SPAN);
            int to = from + random.nextInt(20);
            spans.add(from, to);
            moments.set(from, to);
        }
        return spans.build();
    }
}
