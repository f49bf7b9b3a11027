package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;

/** Which waits are slices. The others are summed. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would find its keys by reflection while the agent starts.
final class WaitPolicy {
    private static final long THRESHOLD_NANOS = 1_000_000;
    private static final long LOWERED_THRESHOLD_NANOS = 10_000;

    /** A call to the outside world that returns sooner has not blocked. */
    private static final long SYSTEM_CALL_NANOS = 50_000;

    /** A slice, two instants and a stack. */
    private static final int COST = 2;

    private final long lockThreshold;
    private final Throttle[] throttles = new Throttle[WaitKind.values().length];
    private final Throttle sums;

    WaitPolicy(Throttles all, boolean tracesLocks) {
        lockThreshold = tracesLocks ? LOWERED_THRESHOLD_NANOS : THRESHOLD_NANOS;
        for (WaitKind kind : WaitKind.values()) {
            throttles[kind.ordinal()] = all.createUnreported(kind.label(), COST);
        }
        sums = all.createUnreported(EventNames.SUMMED_WAITS, COST);
    }

    boolean lowersThresholdForLocks() {
        return lockThreshold < THRESHOLD_NANOS;
    }

    boolean isLongEnough(WaitKind kind, long nanos) {
        return nanos >= (kind.isForCompletion() ? 0 : kind.isForLock() ? lockThreshold : THRESHOLD_NANOS);
    }

    /** Each wait is asked about once: by its waker if it is long enough by then, and otherwise by the thread itself. */
    boolean draws(WaitKind kind, long nanos) {
        return isLongEnough(kind, nanos) && (throttles[kind.ordinal()].admits() || drawsAnyway(kind, nanos));
    }

    boolean drawsAnyway(WaitKind kind, long nanos) {
        return nanos >= Throttle.LONG_NANOS && throttles[kind.ordinal()].admitsLongOne();
    }

    /** A quick call on a file is the kernel's work on its cache, however many there are. */
    boolean sums(WaitKind kind, long nanos) {
        return nanos >= (kind.isForFile() ? THRESHOLD_NANOS : kind.isForOutsideWorld() ? SYSTEM_CALL_NANOS : 0);
    }

    boolean takesStack(WaitKind kind, long nanos) {
        return nanos >= THRESHOLD_NANOS || !kind.isForCompletion();
    }

    /** A sum that is not written now goes on growing, so the totals stay true. */
    boolean writesSum() {
        return sums.admits();
    }
}
