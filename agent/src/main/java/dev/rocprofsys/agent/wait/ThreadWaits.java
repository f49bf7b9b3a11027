package dev.rocprofsys.agent.wait;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.WaitKind;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The wait that one thread is in. The thread writes the fields. Its waker and the watcher read them while it is blocked,
 * and each confirms with a compare-and-set that the wait is still the one that it has read.
 */
public final class ThreadWaits {
    /** The value of {@link #wake} when a thread has ended the wait, and the throttle has refused it an arrow. */
    static final long THROTTLED = 1;

    /** The value of {@link #wake} when a thread has ended the wait, and leaves it to the waiter to draw an arrow. */
    static final long UNDECIDED = 2;

    private static final AtomicLongFieldUpdater<ThreadWaits> WAKE =
            AtomicLongFieldUpdater.newUpdater(ThreadWaits.class, "wake");
    private static final AtomicLongFieldUpdater<ThreadWaits> SINCE =
            AtomicLongFieldUpdater.newUpdater(ThreadWaits.class, "since");
    private static final AtomicIntegerFieldUpdater<ThreadWaits> FIRST_WAIT_CLAIMED =
            AtomicIntegerFieldUpdater.newUpdater(ThreadWaits.class, "firstWaitClaimed");

    public final Thread thread;
    public final Recorder recorder;
    final Surroundings surroundings;
    final long knownSince = System.nanoTime();

    /** Whether the thread is inside a blocking call. The calls within that one are part of the same wait. */
    boolean inCall;

    /** Null until a synchronizer's call first parks, which most never do. */
    @Nullable
    WaitKind kind;

    @Nullable
    Object subject;

    /** The peer's port, or the phaser's phase. */
    int number;

    long deadline;
    boolean pinned;

    /** Set by the waker that has taken up the offer. */
    @Nullable
    Release release;

    int registration = Waiters.NOT_REGISTERED;

    /** The stack, if it was taken before the thread blocked. */
    @Nullable
    KnownStack stack;

    long lastStackAhead;

    /** The condition of the barrier at which the thread has arrived. */
    @Nullable
    Object barrier;

    /** The monitor on which a timer's thread waits for work. */
    @Nullable
    Object idleMonitor;

    final IdleClock idle;
    private @Nullable WaitSums sums;

    /** When the thread blocked, or 0. It is negated once the watcher has written the wait's begin. */
    private volatile long since;

    /** 0 if the thread is not blocked. A negative value is an offer to wakers, and one of them replaces it. */
    private volatile long wake;

    private long offers;

    @SuppressWarnings("UnusedVariable") // Only its updater touches it.
    private volatile int firstWaitClaimed;

    private volatile boolean over;

    public ThreadWaits(Thread thread, Recorder recorder, Surroundings surroundings, IdleClock idle) {
        this.idle = idle;
        this.thread = thread;
        this.recorder = recorder;
        this.surroundings = surroundings;
    }

    public IdleClock idle() {
        return idle;
    }

    /** The thread has died, or has failed to start. */
    public void noteOver() {
        over = true;
    }

    boolean isOver() {
        return over;
    }

    boolean isAnnounced() {
        return since < 0;
    }

    WaitSums sums() {
        if (sums == null) {
            sums = new WaitSums();
        }
        return sums;
    }

    @Nullable
    WaitSums sumsIfAny() {
        return sums;
    }

    /** When the thread blocked, or 0 if it is not blocked. */
    long since() {
        return Math.abs(since);
    }

    void block(long now) {
        SINCE.lazySet(this, now);
    }

    /** Forgets any earlier waker. No two offers are equal, so a slow waker cannot take that of a later wait. */
    void offerToWakers() {
        release = null;
        WAKE.lazySet(this, --offers);
    }

    /** A negative offer, or else an arrow, {@link #THROTTLED}, {@link #UNDECIDED} or 0. */
    long wake() {
        return wake;
    }

    boolean acceptOffer(long offer, long arrow) {
        return WAKE.compareAndSet(this, offer, arrow);
    }

    /** For the watcher. If this succeeds, the thread will hand it the wait's end. */
    boolean announce(long blockedSince) {
        return SINCE.compareAndSet(this, blockedSince, -blockedSince);
    }

    /** The wait in which a virtual thread was found is drawn once: by the thread, or by the watcher if it lasts. */
    boolean claimFirstWait() {
        return FIRST_WAIT_CLAIMED.compareAndSet(this, 0, 1);
    }

    /** Returns when the thread blocked, negated if the watcher has announced the wait. */
    long unblock() {
        WAKE.lazySet(this, 0);
        return SINCE.getAndSet(this, 0);
    }
}
