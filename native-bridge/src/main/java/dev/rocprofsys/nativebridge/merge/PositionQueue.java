package dev.rocprofsys.nativebridge.merge;

import java.util.Arrays;

/** A queue of positions in the ring, without an object for each. */
final class PositionQueue {
    private static final int SMALLEST = 16;

    private long[] positions = {};
    private int first;
    private int end;

    boolean isEmpty() {
        return first == end;
    }

    long first() {
        return positions[first];
    }

    void add(long position) {
        if (end == positions.length) {
            int size = end - first;
            positions = Arrays.copyOfRange(positions, first, first + Math.max(SMALLEST, 2 * size));
            first = 0;
            end = size;
        }
        positions[end++] = position;
    }

    void removeFirst() {
        first++;
        if (isEmpty() && positions.length > SMALLEST) {
            positions = new long[SMALLEST];
            first = 0;
            end = 0;
        }
    }
}
