package dev.rocprofsys.agent.internals;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The state of the objects inside locks, semaphores and latches, which only their subclasses may ask for. */
public final class Synchronizers {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long STATE = UNSAFE.objectFieldOffset(AbstractQueuedSynchronizer.class, "state");
    private static final long OWNER =
            UNSAFE.objectFieldOffset(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

    private Synchronizers() {}

    /** A semaphore's permits or a latch's count, and 0 for an object that has no such number. */
    public static int countOf(@Nullable Object synchronizer) {
        return synchronizer instanceof AbstractQueuedSynchronizer ? UNSAFE.getIntVolatile(synchronizer, STATE) : 0;
    }

    /** The thread that holds a lock exclusively, if any does. */
    public static @Nullable Thread ownerOf(@Nullable Object synchronizer) {
        return synchronizer instanceof AbstractOwnableSynchronizer
                ? (Thread) UNSAFE.getReferenceVolatile(synchronizer, OWNER)
                : null;
    }
}
