package dev.rocprofsys.agent.wait;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds the threads that wait for an object. It serves the waits that one event ends together, and those that end
 * without an unpark: a latch, a future, a thread, a process or a monitor. A waiter that finds no room here only goes
 * without its arrow, or gets it from the thread that unparks it.
 */
final class Waiters {
    static final int NOT_REGISTERED = -1;

    private static final int SLOTS = 1 << 12;
    private static final int MAX_DISTANCE = SLOTS / 4;

    /** A waiter takes the first free slot from its subject's home slot on. */
    private final AtomicReferenceArray<@Nullable ThreadWaits> slots = new AtomicReferenceArray<>(SLOTS);

    /** For each home slot, how far from it a waiter has ever been, plus one. */
    private final AtomicIntegerArray reach = new AtomicIntegerArray(SLOTS);

    void add(ThreadWaits waiter, Object subject) {
        int home = homeOf(subject);
        for (int distance = 0; distance < MAX_DISTANCE; distance++) {
            int slot = (home + distance) & (SLOTS - 1);
            if (slots.get(slot) == null && slots.compareAndSet(slot, null, waiter)) {
                waiter.registration = slot;
                for (int known = reach.get(home); known <= distance; known = reach.get(home)) {
                    reach.compareAndSet(home, known, distance + 1);
                }
                return;
            }
        }
    }

    /** Only the waiter's own thread calls this. */
    void remove(ThreadWaits waiter) {
        if (waiter.registration != NOT_REGISTERED) {
            slots.lazySet(waiter.registration, null);
            waiter.registration = NOT_REGISTERED;
        }
    }

    /** How many places {@link #at} has for the subject. */
    int places(Object subject) {
        return reach.get(homeOf(subject));
    }

    /** The waiter in one of the subject's places. It may be waiting for something else. */
    @Nullable
    ThreadWaits at(Object subject, int place) {
        return slots.get((homeOf(subject) + place) & (SLOTS - 1));
    }

    private static int homeOf(Object subject) {
        return System.identityHashCode(subject) & (SLOTS - 1);
    }
}
