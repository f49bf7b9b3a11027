package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The calls around a park, which tell what it is for, and whether the thread got what it waited for. */
public abstract class SynchronizerEvents extends Hook {
    private static final String CONCURRENT = "java/util/concurrent/";
    private static final String QUEUED = CONCURRENT + "locks/AbstractQueuedSynchronizer";
    private static final String QUEUED_LONG = CONCURRENT + "locks/AbstractQueuedLongSynchronizer";

    /** The slow path of locks, semaphores and latches. A free one does not come here. */
    @Before({QUEUED + ".acquire(L", QUEUED_LONG + ".acquire(L"})
    public abstract boolean acquiring(@Advice.This Object synchronizer);

    /** The outcome is positive if it has acquired, and otherwise tells a timeout or an interrupt. */
    @After(of = "acquiring")
    public abstract void acquired(@Advice.Return int outcome);

    @Before({CONCURRENT + "locks/StampedLock.acquireRead(", CONCURRENT + "locks/StampedLock.acquireWrite("})
    public final boolean acquiringStamp(@Advice.This Object lock) {
        return acquiring(lock);
    }

    /** In place of a stamp, 0 tells a timeout and 1 an interrupt. */
    @After(of = "acquiringStamp")
    public final void acquiredStamp(@Advice.Return long stamp) {
        acquired(stamp == 0 || stamp == 1 ? 0 : 1);
    }

    @Before({QUEUED + "$ConditionObject.await", QUEUED_LONG + "$ConditionObject.await"})
    public abstract boolean awaitingSignal(@Advice.This Object condition);

    @After(of = "awaitingSignal")
    public abstract void awaitedSignal(@Advice.Thrown @Nullable Throwable interrupt);

    /** A signal has chosen this waiter's node. Whoever next releases the lock will unpark its thread. */
    @Before({QUEUED + ".enqueue(", QUEUED_LONG + ".enqueue("})
    public abstract void signalling(@Advice.Argument(0) @Nullable Object node);

    @Before(CONCURRENT + "CyclicBarrier.dowait(")
    public abstract void arrivingAtBarrier(@Advice.FieldValue("trip") Object condition);

    @After(of = "arrivingAtBarrier")
    public abstract void leftBarrier();

    @Before(CONCURRENT + "Phaser.internalAwaitAdvance(")
    public abstract boolean awaitingPhase(@Advice.This Object phaser, @Advice.Argument(0) int phase);

    @After(of = "awaitingPhase")
    public abstract void awaitedPhase(@Advice.This Object phaser, @Advice.Argument(0) int phase);

    /** Waiters come here too, to help. */
    @Before(CONCURRENT + "Phaser.releaseWaiters(")
    public abstract void endingPhase(@Advice.This Object phaser, @Advice.Argument(0) int phase);

    @Before({CONCURRENT + "ExecutorCompletionService.take(", CONCURRENT + "ExecutorCompletionService.poll(J"})
    public abstract boolean takingResult(@Advice.This Object service);

    @After(of = "takingResult")
    public abstract void tookResult(@Advice.Return @Nullable Object future);
}
