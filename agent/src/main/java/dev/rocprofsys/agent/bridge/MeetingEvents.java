package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import dev.rocprofsys.agent.site.HookNativeCalls;
import net.bytebuddy.asm.Advice;

/** Where threads can observe each other without waiting. In a causal experiment they must be level there. */
@HookNativeCalls("java/util/concurrent/ForkJoinPool")
public abstract class MeetingEvents extends Hook {
    private static final String CONCURRENT = "java/util/concurrent/";
    private static final String QUEUED = CONCURRENT + "locks/AbstractQueuedSynchronizer.";
    private static final String QUEUED_LONG = CONCURRENT + "locks/AbstractQueuedLongSynchronizer.";
    private static final String STAMPED = CONCURRENT + "locks/StampedLock.";
    private static final String FUTURE = CONCURRENT + "CompletableFuture.";
    private static final String VIRTUAL = "java/lang/VirtualThread.";

    /** A hand-off that finds nobody waiting wakes nobody, and is observed all the same. */
    @Before(
            value = {
                "java/lang/Runtime.exit(",
                QUEUED + "acquire",
                QUEUED + "tryAcquireNanos(",
                QUEUED + "tryAcquireSharedNanos(",
                QUEUED + "release",
                QUEUED_LONG + "acquire",
                QUEUED_LONG + "tryAcquireNanos(",
                QUEUED_LONG + "tryAcquireSharedNanos(",
                QUEUED_LONG + "release",
                CONCURRENT + "locks/ReentrantLock.lock",
                CONCURRENT + "locks/ReentrantLock.tryLock(",
                CONCURRENT + "locks/ReentrantReadWriteLock$ReadLock.tryLock(",
                CONCURRENT + "locks/ReentrantReadWriteLock$WriteLock.tryLock(",
                STAMPED + "readLock",
                STAMPED + "writeLock",
                STAMPED + "tryReadLock(",
                STAMPED + "tryWriteLock(",
                STAMPED + "unlock",
                STAMPED + "unstamped",
                STAMPED + "tryConvert",
                CONCURRENT + "Semaphore.tryAcquire(",
                CONCURRENT + "Phaser.doArrive(",
                CONCURRENT + "Phaser.arriveAndAwaitAdvance(",
                CONCURRENT + "Exchanger.exchange(",
                CONCURRENT + "SynchronousQueue.put(",
                CONCURRENT + "SynchronousQueue.offer(",
                CONCURRENT + "SynchronousQueue.take(",
                CONCURRENT + "SynchronousQueue.poll(",
                CONCURRENT + "LinkedTransferQueue.xfer(",
                CONCURRENT + "ConcurrentLinkedQueue.offer(",
                CONCURRENT + "ConcurrentLinkedQueue.poll(",
                CONCURRENT + "ConcurrentLinkedDeque.link",
                CONCURRENT + "ConcurrentLinkedDeque.pollFirst(",
                CONCURRENT + "ConcurrentLinkedDeque.pollLast(",
                CONCURRENT + "FutureTask.set",
                CONCURRENT + "FutureTask.cancel(",
                FUTURE + "internalComplete(",
                FUTURE + "completeNull(",
                FUTURE + "completeValue(",
                FUTURE + "completeThrowable(",
                FUTURE + "completeRelay(",
                CONCURRENT + "ForkJoinPool.execute(",
                CONCURRENT + "ForkJoinPool.submit(",
                CONCURRENT + "ForkJoinPool.invoke",
                CONCURRENT + "ForkJoinPool.externalSubmit(",
                CONCURRENT + "ForkJoinTask.fork(",
                CONCURRENT + "ForkJoinTask.doExec(",
                CONCURRENT + "ForkJoinTask.setDone(",
                CONCURRENT + "ForkJoinTask.trySetThrown(",
                CONCURRENT + "CountedCompleter.tryComplete(",
                CONCURRENT + "CountedCompleter.propagateCompletion(",
                CONCURRENT + "CountedCompleter.firstComplete("
            },
            optional = CONCURRENT + "ForkJoinPool.lazySubmit(")
    public abstract void meeting();

    @Before(value = "java/lang/Thread.interrupt(", optional = VIRTUAL + "interrupt(")
    public abstract boolean interrupting(@Advice.This Thread thread);

    /**
     * The scheduler of virtual threads runs inside these methods, and a pause must not enter it again. In the poller, a
     * virtual thread parks for I/O, which is work and not waiting.
     */
    @Before(
            value = {VIRTUAL + "park(", VIRTUAL + "parkNanos(", VIRTUAL + "sleepNanos(", VIRTUAL + "unpark("},
            optional = {
                VIRTUAL + "tryYield(",
                "jdk/internal/misc/Blocker.begin(",
                "jdk/internal/misc/Blocker.end(",
                "sun/nio/ch/Poller.poll"
            },
            since = 21)
    public abstract boolean scheduling();

    @After(of = {"interrupting", "scheduling"})
    public abstract void done();
}
