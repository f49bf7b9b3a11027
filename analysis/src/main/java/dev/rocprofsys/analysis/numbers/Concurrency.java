package dev.rocprofsys.analysis.numbers;

import java.util.function.IntPredicate;

/** How many of some spans of time are open at each moment. */
public final class Concurrency {
    /** Takes a stretch of time in which the count does not change. */
    public interface Step {
        void accept(long from, long to, int count);
    }

    public static final class Builder {
        private final Longs starts = new Longs();
        private final Longs ends = new Longs();

        public void add(long from, long to) {
            if (from < to) {
                starts.add(from);
                ends.add(to);
            }
        }

        public void add(Intervals spans) {
            for (int i = 0; i < spans.size(); i++) {
                add(spans.start(i), spans.end(i));
            }
        }

        public Concurrency build() {
            return new Concurrency(starts.sorted(), ends.sorted());
        }
    }

    private final long[] starts;
    private final long[] ends;

    private Concurrency(long[] starts, long[] ends) {
        this.starts = starts;
        this.ends = ends;
    }

    public void forEach(long from, long to, Step step) {
        int started = countUpTo(starts, from);
        int ended = countUpTo(ends, from);
        for (long time = from; time < to; ) {
            long nextStart = started < starts.length ? starts[started] : to;
            long nextEnd = ended < ends.length ? ends[ended] : to;
            long next = Math.min(to, Math.min(nextStart, nextEnd));
            if (next > time) {
                step.accept(time, next, started - ended);
            }
            started += nextStart == next ? 1 : 0;
            ended += nextEnd == next ? 1 : 0;
            time = next;
        }
    }

    /** The sum of count times time, with no count above {@code most}. */
    public long area(long from, long to, int most) {
        long[] area = {0};
        forEach(from, to, (start, end, count) -> area[0] += (end - start) * Math.min(count, most));
        return area[0];
    }

    public int at(long time) {
        return countUpTo(starts, time) - countUpTo(ends, time);
    }

    public int peak(long from, long to) {
        int[] peak = {0};
        forEach(from, to, (start, end, count) -> peak[0] = Math.max(peak[0], count));
        return peak[0];
    }

    public Intervals where(long from, long to, IntPredicate wanted) {
        Intervals.Builder found = new Intervals.Builder();
        forEach(from, to, (start, end, count) -> found.add(start, wanted.test(count) ? end : start));
        return found.build();
    }

    private static int countUpTo(long[] sorted, long value) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
