package dev.rocprofsys.core.event;

import java.util.Arrays;

/** The times at which at least one thing was open, so that an event that arrives late is judged by its own time. */
public final class Intervals {
    private final int capacity;

    /** Ascending. An interval begins at each even index, and ends at the next. */
    private long[] edges = new long[4];

    private int size;
    private int open;
    private long forgottenBefore = Long.MIN_VALUE;

    /** Once it holds {@code capacity} intervals, which must be even, the older half is forgotten. */
    public Intervals(int capacity) {
        this.capacity = capacity;
    }

    public synchronized void open(long time) {
        if (open++ == 0) {
            add(time);
        }
    }

    public synchronized void close(long time) {
        if (open > 0 && --open == 0) {
            add(time);
        }
    }

    public synchronized boolean isEmpty() {
        return size == 0;
    }

    /** An interval includes its begin, and not its end. */
    public synchronized boolean include(long time) {
        int index = Arrays.binarySearch(edges, 0, size, time);
        int edgesPassed = index >= 0 ? index + 1 : -index - 1;
        return edgesPassed % 2 == 1;
    }

    public synchronized boolean haveForgotten(long time) {
        return time < forgottenBefore;
    }

    private void add(long time) {
        if (size == 2 * capacity) {
            System.arraycopy(edges, capacity, edges, 0, capacity);
            size = capacity;
            forgottenBefore = edges[0];
        } else if (size == edges.length) {
            edges = Arrays.copyOf(edges, Math.min(2 * size, 2 * capacity));
        }
        // Two threads may get here in another order than that in which they read the clock.
        edges[size] = size == 0 ? time : Math.max(time, edges[size - 1] + 1);
        size++;
    }
}
