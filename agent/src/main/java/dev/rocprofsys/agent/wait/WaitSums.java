package dev.rocprofsys.agent.wait;

import dev.rocprofsys.core.event.WaitKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's waits that are not slices, summed by what they waited for. The sums keep none of the application's
 * objects alive.
 */
final class WaitSums {
    /** A sum is written each time it has grown by this much, with the stack of the wait that took it there. */
    static final long QUANTUM_NANOS = 10_000_000;

    /** A sum of this much gets a stack, in case its thread ends before it has grown enough to be written. */
    static final long PLACED_NANOS = 1_000_000;

    /** What is left at a thread's end is written if it is this much. Many short threads add up too. */
    private static final long NOTABLE_NANOS = 50_000;

    private static final int MAX_SUMS = 8;

    static final class Sum {
        WaitKind kind = WaitKind.PARK;

        /** An address, a path, a host or the name of a type. Null once the sum is for several subjects. */
        @Nullable
        Object subject;

        /** A port, or the identity hash that goes with the type. */
        int number;

        long count;
        long nanos;
        long firstBegin;
        long wakerTid;
        long ownerTid;
        boolean pinned;
        boolean approximate;

        @Nullable
        KnownStack stack;

        boolean isNotable() {
            return count > 0 && nanos >= NOTABLE_NANOS;
        }

        void clear() {
            count = 0;
            nanos = 0;
            wakerTid = 0;
            pinned = false;
        }
    }

    /** Slots are filled from the start, and never emptied. */
    final @Nullable Sum[] all = new Sum[MAX_SUMS];

    /** The sum for a subject, or null if all are in use for other kinds. */
    @Nullable
    Sum find(WaitKind kind, @Nullable Object subject, int number) {
        Sum unused = null;
        Sum smallestOfKind = null;
        for (int i = 0; i < MAX_SUMS; i++) {
            Sum sum = all[i];
            if (sum == null) {
                if (unused == null) {
                    unused = new Sum();
                    all[i] = unused;
                }
                break;
            }
            if (sum.kind == kind && sum.number == number && Objects.equals(sum.subject, subject)) {
                return sum;
            } else if (sum.count == 0) {
                unused = sum;
            } else if (sum.kind == kind && (smallestOfKind == null || sum.nanos < smallestOfKind.nanos)) {
                smallestOfKind = sum;
            }
        }
        if (unused != null) {
            return assign(unused, kind, subject, number);
        }
        return smallestOfKind == null ? null : assign(smallestOfKind, kind, null, 0);
    }

    Sum smallest() {
        Sum smallest = Objects.requireNonNull(all[0]);
        for (Sum sum : all) {
            smallest = sum != null && sum.nanos < smallest.nanos ? sum : smallest;
        }
        return smallest;
    }

    static Sum assign(Sum sum, WaitKind kind, @Nullable Object subject, int number) {
        sum.kind = kind;
        sum.subject = subject;
        sum.number = number;
        sum.stack = null;
        return sum;
    }
}
