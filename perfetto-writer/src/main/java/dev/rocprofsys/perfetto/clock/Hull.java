package dev.rocprofsys.perfetto.clock;

import java.util.Arrays;

/**
 * The quickest arrows from one host to another: the lower convex hull of delay over start time. If a straight line of
 * correction turns these few forward, it turns all of them.
 */
final class Hull {
    final int from;
    final int to;

    /** Pairs of a start and a delay, by start. */
    private long[] points = new long[4];

    private int size;

    Hull(int from, int to) {
        this.from = from;
        this.to = to;
    }

    int size() {
        return size;
    }

    long start(int point) {
        return points[2 * point];
    }

    long end(int point) {
        return start(point) + delay(point);
    }

    void add(long start, long end) {
        long delay = end - start;
        int at = firstFrom(start);
        if (at < size && start(at) == start) {
            if (delay >= delay(at)) {
                return;
            }
            remove(at);
        } else if (at > 0 && at < size && !isBelow(start, delay, at - 1, at)) {
            return;
        }
        insert(at, start, delay);
        while (at + 2 < size && !isBelow(start(at + 1), delay(at + 1), at, at + 2)) {
            remove(at + 1);
        }
        while (at >= 2 && !isBelow(start(at - 1), delay(at - 1), at - 2, at)) {
            remove(--at);
        }
    }

    private long delay(int point) {
        return points[2 * point + 1];
    }

    private int firstFrom(long start) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (start(middle) < start) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBelow(long start, long delay, int left, int right) {
        return (double) (delay - delay(left)) * (start(right) - start(left))
                < (double) (delay(right) - delay(left)) * (start - start(left));
    }

    private void insert(int at, long start, long delay) {
        if (2 * size == points.length) {
            points = Arrays.copyOf(points, 2 * points.length);
        }
        System.arraycopy(points, 2 * at, points, 2 * at + 2, 2 * (size++ - at));
        points[2 * at] = start;
        points[2 * at + 1] = delay;
    }

    private void remove(int at) {
        System.arraycopy(points, 2 * at + 2, points, 2 * at, 2 * (--size - at));
    }
}
