package dev.rocprofsys.agent.internals;

import dev.rocprofsys.core.event.SharedArrows;
import org.jspecify.annotations.Nullable;

/**
 * Tells stacks apart without turning them into text, which takes ten times as long as capturing one. HotSpot keeps a
 * throwable's frames in nested arrays of classes, methods and bytecode indices.
 */
public final class Backtraces {
    private static final @Nullable PrivateField BACKTRACE = PrivateField.find(Throwable.class, "backtrace");
    private static final boolean AS_EXPECTED = isAsExpected();

    private Backtraces() {}

    /** Equal for equal stacks, and otherwise different but for a chance of one in 2^64. */
    public static long fingerprint(Throwable stack) {
        if (AS_EXPECTED) {
            return ofBacktrace(stack);
        }
        long hash = 0;
        for (StackTraceElement frame : stack.getStackTrace()) {
            hash = SharedArrows.mix(hash, frame.hashCode());
        }
        return hash;
    }

    private static long ofBacktrace(Throwable stack) {
        return BACKTRACE == null ? 0 : mix(0, BACKTRACE.of(stack));
    }

    private static long mix(long start, @Nullable Object part) {
        long hash = start;
        if (part instanceof Object[] parts) {
            for (Object inner : parts) {
                hash = inner instanceof Class ? hash * 31 + inner.hashCode() : inner == null ? hash : mix(hash, inner);
            }
        } else if (part instanceof short[] methods) {
            for (short method : methods) {
                hash = hash * 0x1_0001_9E37L + method;
            }
        } else if (part instanceof int[] indices) {
            for (int index : indices) {
                hash = hash * 0x1_0001_9E37L + index;
            }
        }
        return SharedArrows.mix(hash, 0);
    }

    private static boolean isAsExpected() {
        long[] fromOnePlace = new long[2];
        for (int i = 0; i < fromOnePlace.length; i++) {
            fromOnePlace[i] = ofBacktrace(new Throwable());
        }
        return fromOnePlace[0] == fromOnePlace[1] && fromOnePlace[0] != ofBacktrace(new Throwable());
    }
}
