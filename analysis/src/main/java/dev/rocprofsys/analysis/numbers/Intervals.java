package dev.rocprofsys.analysis.numbers;

import java.util.Arrays;

/** A set of moments, as spans of time that are apart and in order. */
public final class Intervals {
    public static final Intervals NONE = new Intervals(new long[0]);

    /** Takes spans in any order. */
    public static final class Builder {
        private final Longs starts = new Longs();
        private final Longs ends = new Longs();
        private final long slack;

        public Builder() {
            this(0);
        }

        /** Gaps up to {@code slack} are closed. */
        public Builder(long slack) {
            this.slack = slack;
        }

        public Builder add(long from, long to) {
            int last = starts.size() - 1;
            if (to <= from) {
                return this;
            } else if (last >= 0 && from - slack <= ends.get(last) && to + slack >= starts.get(last)) {
                starts.set(last, Math.min(from, starts.get(last)));
                ends.set(last, Math.max(to, ends.get(last)));
            } else {
                starts.add(from);
                ends.add(to);
            }
            return this;
        }

        public Builder add(Intervals others) {
            for (int i = 0; i < others.size(); i++) {
                add(others.start(i), others.end(i));
            }
            return this;
        }

        public Intervals build() {
            long[] from = starts.sorted();
            long[] to = ends.sorted();
            long[] edges = new long[2 * from.length];
            int count = 0;
            for (int i = 0; i < from.length; i++) {
                if (i == 0 || from[i] - slack > to[i - 1]) {
                    edges[count] = from[i];
                    count += 2;
                }
                edges[count - 1] = to[i];
            }
            return count == 0 ? NONE : new Intervals(Arrays.copyOf(edges, count));
        }
    }

    /** Starts and ends in turn. */
    private final long[] edges;

    private Intervals(long[] edges) {
        this.edges = edges;
    }

    public static Intervals of(long from, long to) {
        return from < to ? new Intervals(new long[] {from, to}) : NONE;
    }

    public int size() {
        return edges.length / 2;
    }

    public long start(int index) {
        return edges[2 * index];
    }

    public long end(int index) {
        return edges[2 * index + 1];
    }

    public long total() {
        long total = 0;
        for (int i = 0; i < size(); i++) {
            total += end(i) - start(i);
        }
        return total;
    }

    /** The index of the span that has this moment, or -1. */
    public int indexOf(long time) {
        int edge = edgesUpTo(time);
        return edge % 2 == 1 ? edge / 2 : -1;
    }

    public boolean contains(long time) {
        return indexOf(time) >= 0;
    }

    /** The first start or end after that time, or else the largest time. */
    public long nextEdge(long time) {
        int edge = edgesUpTo(time);
        return edge < edges.length ? edges[edge] : Long.MAX_VALUE;
    }

    public long overlap(long from, long to) {
        long total = 0;
        for (int i = edgesUpTo(from) / 2; i < size() && start(i) < to; i++) {
            total += Math.min(to, end(i)) - Math.max(from, start(i));
        }
        return total;
    }

    public Intervals union(Intervals other) {
        return other.size() == 0 ? this : new Builder().add(this).add(other).build();
    }

    /** Its time follows the size of the smaller of the two, and that of the result. */
    public Intervals intersect(Intervals other) {
        if (other.size() < size()) {
            return other.intersect(this);
        }
        Builder both = new Builder();
        for (int i = 0; i < size(); i++) {
            for (int j = other.edgesUpTo(start(i)) / 2; j < other.size() && other.start(j) < end(i); j++) {
                both.add(Math.max(start(i), other.start(j)), Math.min(end(i), other.end(j)));
            }
        }
        return both.build();
    }

    public Intervals minus(Intervals other) {
        if (other.size() == 0) {
            return this;
        }
        Builder rest = new Builder();
        for (int i = 0; i < size(); i++) {
            long from = start(i);
            for (int j = other.edgesUpTo(from) / 2; j < other.size() && other.start(j) < end(i); j++) {
                rest.add(from, other.start(j));
                from = other.end(j);
            }
            rest.add(from, end(i));
        }
        return rest.build();
    }

    public Intervals closingGaps(long upTo) {
        return new Builder(upTo).add(this).build();
    }

    private int edgesUpTo(long time) {
        int found = Arrays.binarySearch(edges, time);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
