package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.core.OutOfLine;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * The pool that runs virtual threads.
 *
 * <p>Being profiled slows its carriers more than it slows whoever starts threads. The queue between them has no limit, so
 * a flood that fits the heap without the agent could fill it. A starter that is far ahead therefore gives way.
 *
 * <p>Threads share the fields without synchronization: a lost update only delays a look at the queue.
 */
public final class Carriers {
    /** A queued thread takes about 500 bytes, so these take an eighth of the heap. */
    private static final long FAR_AHEAD = Runtime.getRuntime().maxMemory() / 4096;

    // Together these hold a starter up by about the microsecond that a thread costs the carriers.
    private static final int STARTS_BETWEEN_LOOKS = 1024;
    private static final long GIVING_WAY_NANOS = 1_000_000;

    private @Nullable ForkJoinPool pool;
    private int starts;

    /** Tells whether the calling thread is a carrier outside of any virtual thread. The first one makes the pool known. */
    public boolean includeCaller() {
        Thread caller = Thread.currentThread();
        if (!JdkThreads.isCarrier(caller)) {
            return false;
        } else if (pool == null) {
            pool = ((ForkJoinWorkerThread) caller).getPool();
        }
        return true;
    }

    public boolean workFor(Object executor) {
        return executor == pool;
    }

    /** Comes before the start of a virtual thread. A virtual starter is left alone: it would yield to the whole queue. */
    public void paceStarter() {
        if (!JdkThreads.isVirtual(Thread.currentThread()) && ++starts % STARTS_BETWEEN_LOOKS == 0 && pool != null) {
            giveWay(pool);
        }
    }

    /** Never for long, since the carriers may be waiting for the starter. */
    @OutOfLine
    @SuppressWarnings("ThreadPriorityCheck") // A park would use up the thread's permit, and a sleep its interrupt.
    private static void giveWay(ForkJoinPool carriers) {
        long deadline = System.nanoTime() + GIVING_WAY_NANOS;
        while (carriers.getQueuedSubmissionCount() > FAR_AHEAD && System.nanoTime() - deadline < 0) {
            Thread.yield();
        }
    }
}
