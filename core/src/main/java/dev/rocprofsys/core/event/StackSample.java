package dev.rocprofsys.core.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one platform thread was doing at one moment. A virtual thread appears as its carrier.
 *
 * @param tid the same as that of the thread's {@link Track}
 * @param stack the outermost frame first; never empty
 * @param weight what the sample stands for: bytes for {@link Kind#ALLOC}, and otherwise nanoseconds
 * @param outline the names of the slices to draw beside the thread, the outermost first; empty to draw none
 */
public record StackSample(
        Kind kind, long time, long tid, String threadName, List<Frame> stack, long weight, List<Name> outline) {
    /** A sample for the flame graph alone. */
    public StackSample(Kind kind, long time, long tid, String threadName, List<Frame> stack, long weight) {
        this(kind, time, tid, threadName, stack, weight, List.of());
    }

    /** What set the sample off. */
    public enum Kind {
        CPU,
        WALL,
        ALLOC,
        /** A long wait for a lock. The sample's time is when the wait began. */
        LOCK
    }

    /**
     * One call on the stack.
     *
     * @param name as in {@code com.acme.Db.query}, or a native function's symbol
     * @param line 0 if unknown
     */
    public record Frame(Name name, int line) {
        // A record's own two methods are linked at their first use, which costs the program tens of milliseconds.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Frame frame
                    && line == frame.line
                    && name.text().equals(frame.name.text());
        }

        @Override
        public int hashCode() {
            return 31 * name.text().hashCode() + line;
        }
    }
}
