package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.core.event.StackSample.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One self-contained piece of async-profiler's output. It relies on the layout of the version in the jar, and skips the
 * description of that layout which each chunk carries. The library's own reader parses the description every time, and
 * the JIT's work on that parser was the sampler's largest cost.
 */
final class JfrChunk {
    static final int HEADER_BYTES = 68;

    private static final int POOLS_OFFSET = 16;

    // The numbers of the types, from async-profiler's jfrMetadata.h.
    private static final int EXECUTION_SAMPLE = 101;
    private static final int ALLOCATION_IN_NEW_TLAB = 102;
    private static final int ALLOCATION_OUTSIDE_TLAB = 103;
    private static final int WALL_CLOCK_SAMPLE = 119;

    /** @param amount the bytes of an allocation, or how many wall samples in a row found this stack */
    record Event(Kind kind, long time, long tid, long stack, long allocatedClass, long amount) {}

    final List<Event> events = new ArrayList<>();
    final ConstantPools pools;

    /** Damage shows as a {@link RuntimeException}. */
    JfrChunk(byte[] bytes) {
        int end = Math.toIntExact(ByteBuffer.wrap(bytes).getLong(POOLS_OFFSET));
        pools = new ConstantPools(bytes, end);
        JfrInput in = new JfrInput(bytes);
        for (int start = HEADER_BYTES; start < end; ) {
            int size = (int) in.at(start).number();
            if (size <= 0) {
                throw new IllegalArgumentException("an event has no size");
            }
            read((int) in.number(), in);
            start += size;
        }
    }

    private void read(int type, JfrInput in) {
        boolean isAllocation = type == ALLOCATION_IN_NEW_TLAB || type == ALLOCATION_OUTSIDE_TLAB;
        if (!isAllocation && type != EXECUTION_SAMPLE && type != WALL_CLOCK_SAMPLE) {
            return;
        }
        long time = in.number();
        long tid = in.number();
        long stack = in.number();
        long classOrState = in.number();
        if (isAllocation) {
            // The size of the one object comes before the bytes that the sample stands for.
            in.skipNumbers(type == ALLOCATION_IN_NEW_TLAB ? 1 : 0);
            events.add(new Event(Kind.ALLOC, time, tid, stack, classOrState, in.number()));
        } else {
            // Only wall samples say what state the thread was in.
            Kind kind = type == EXECUTION_SAMPLE && classOrState == 0 ? Kind.CPU : Kind.WALL;
            events.add(new Event(kind, time, tid, stack, 0, type == WALL_CLOCK_SAMPLE ? in.number() : 1));
        }
    }
}
