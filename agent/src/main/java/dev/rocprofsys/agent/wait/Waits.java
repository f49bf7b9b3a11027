package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.bridge.ParkEvents;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The waiting side. A wait is the outermost blocking call that a thread is in, however often that parks. Only its end
 * tells whether it is worth a slice, so nothing is written before.
 *
 * <p>{@link #begin} returns the time, which {@link #end} takes, or 0 if no end is to follow.
 */
public final class Waits {
    /** What {@link #begin} returns to a thread that only waits for work. */
    private static final long IDLE = -1;

    /**
     * A stack that is taken before blocking spares the watcher a safepoint, should the wait last. A thread does that for
     * its first wait, and then this seldom.
     */
    private static final long STACK_AHEAD_NANOS = 400_000_000;

    public final Wakers wakers;
    public final Watcher watcher;

    private final WaitingThreads threads;
    private final Blockers blockers = new Blockers();
    private final Waiters waiters = new Waiters();
    private final Stacks stacks;
    private final WaitOutcomes outcomes;

    public Waits(Recording recording, WaitingThreads threads, Throttles throttles) {
        Configuration configuration = recording.configuration();
        this.threads = threads;
        Buffers buffers = recording.buffers();
        this.stacks = new Stacks(buffers);
        WaitPolicy policy = new WaitPolicy(throttles, configuration.get(Settings.TRACE_THREAD_LOCKS));
        // With either timer chosen, the user has asked for that timer's samples alone.
        boolean samples = configuration.get(Settings.USE_SAMPLING)
                && recording.wants(Categories.TIMER_SAMPLING)
                && !configuration.get(Settings.SAMPLING_CPUTIME)
                && !configuration.get(Settings.SAMPLING_REALTIME);
        WaitEvents events = new WaitEvents(buffers.names(), threads, blockers, samples);
        this.wakers = new Wakers(threads, waiters, policy, stacks);
        this.watcher = new Watcher(buffers, threads, blockers, stacks, policy, events);
        this.outcomes = new WaitOutcomes(buffers, threads, stacks, policy, events, watcher);
        recording.add(watcher);
        recording.add(events);
    }

    /** Enters the call of a synchronizer, which may or may not park. Tells whether {@link #leave} is to follow. */
    public boolean enter(@Nullable WaitKind kind, Object subject, int number) {
        ThreadWaits self = threads.currentWaits();
        return self != null && !self.idle.isIdleOrFetching() && enter(self, kind, subject, number);
    }

    /** As {@link #enter}, for a call that blocks at once, or in a way that no hook sees. */
    public boolean enterBlocked(WaitKind kind, Object subject) {
        return enterBlocked(kind, subject, 0);
    }

    public boolean enterBlocked(WaitKind kind, Object subject, int phase) {
        ThreadWaits self = threads.currentWaits();
        if (self != null && kind == WaitKind.CONDITION) {
            self.idle.noteAwaiting();
            if (self.inCall && self.kind == WaitKind.COMPLETION_SERVICE && self.since() != 0) {
                // Another thread has taken the result for which this one was signalled.
                self.offerToWakers();
            }
        }
        return self != null
                && !self.idle.isIdleOrFetching()
                && enter(self, kind, subject, phase)
                && blockOrAbandon(self, ParkEvents.NO_TIMEOUT) != 0;
    }

    /** As {@link #enterBlocked}. It takes no stack ahead, as most calls on files do not block. */
    public boolean enterFile(WaitKind kind, @Nullable String path) {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        if (self == null || !enter(self, kind, path, 0)) {
            return false;
        }
        self.deadline = Long.MAX_VALUE;
        self.pinned = false;
        self.block(System.nanoTime());
        return true;
    }

    /** Leaves a call. If it was not {@code satisfied}, it timed out or was interrupted, and no thread ended it. */
    public void leave(boolean satisfied) {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        if (self != null && self.inCall) {
            finish(self, satisfied, 0);
        }
    }

    /** Leaves a call whose timeout no hook has seen. */
    public void leaveAtTimeout() {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        if (self != null && self.inCall) {
            self.deadline = Long.MIN_VALUE;
            finish(self, false, 0);
        }
    }

    /** The thread blocks. Without a kind it parks, and the subject is its blocker. */
    @OutOfLine
    public long begin(@Nullable WaitKind kind, @Nullable Object subject, int port, long timeoutNanos) {
        ThreadWaits self = threads.currentWaits();
        if (self == null) {
            return JdkThreads.isVirtual(Thread.currentThread()) ? System.nanoTime() : 0;
        }
        if (self.idle.isIdleOrFetching() || (subject != null && subject == self.idleMonitor)) {
            return self.idle.begin(false) ? IDLE : 0;
        }
        if (enter(self, kind, subject, port)) {
            return blockOrAbandon(self, timeoutNanos);
        } else if (kind == null) {
            block(self, timeoutNanos);
        }
        return 0;
    }

    @OutOfLine
    public void end(long since, @Nullable WaitKind kind, @Nullable Object subject, int port, int bytes) {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        if (self == null || (since > 0 && since < self.knownSince && !self.inCall)) {
            // A park without a blocker is most often the inside of a socket's call, which is summed itself.
            if (kind != null || subject != null) {
                outcomes.recordLeftOut(self, kind != null ? kind : blockers.kindOf(subject), subject, port, since);
            }
        } else if (since == IDLE) {
            self.idle.end();
        } else if (self.inCall) {
            // A future's waiter may be unparked for any reason, and then parks again.
            WaitKind parked = kind == null ? self.kind : null;
            boolean early = parked != null && parked.isForCompletion() && Blockers.stillBlocks(parked, self.subject);
            finish(self, !early && !self.thread.isInterrupted(), bytes);
        }
    }

    /** Ends a {@code wait} or a {@code sleep}, if the thread is in one. */
    public void endNative(boolean satisfied) {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        if (self != null) {
            self.idle.end();
            if (self.inCall && (self.kind == WaitKind.NOTIFICATION || self.kind == WaitKind.SLEEP)) {
                finish(self, satisfied, 0);
            }
        }
    }

    /** Gives the wait in progress an arrow that was drawn ahead of its end. */
    public void supplyArrow(long arrow) {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        long offer = self == null ? 0 : self.wake();
        if (self != null && offer < 0) {
            self.acceptOffer(offer, arrow);
        }
    }

    public void pinning() {
        ThreadWaits self = threads.waitsOf(Thread.currentThread());
        self = self != null ? self : threads.carriersWaits();
        if (self != null) {
            self.pinned = true;
        }
    }

    /** While this is set, a wait for that condition is a wait at a barrier. */
    public void setBarrier(@Nullable Object condition) {
        ThreadWaits self = threads.currentWaits();
        if (self != null) {
            self.barrier = condition;
        }
    }

    /** From now on, the thread is idle when it waits for this monitor. */
    public void setIdleMonitor(Object monitor) {
        ThreadWaits self = threads.currentWaits();
        if (self != null) {
            self.idleMonitor = monitor;
        }
    }

    /** Writes what the calling thread has summed, before its life ends. */
    public void flush(ThreadWaits self) {
        outcomes.flush(self);
    }

    private static boolean enter(ThreadWaits self, @Nullable WaitKind kind, @Nullable Object subject, int number) {
        if (self.inCall) {
            return false;
        }
        self.inCall = true;
        self.kind = kind;
        self.subject = subject;
        self.number = number;
        return true;
    }

    /** A hook that throws gets no event at the call's end, so a full heap or stack must not leave the thread in the call. */
    private long blockOrAbandon(ThreadWaits self, long timeoutNanos) {
        try {
            return block(self, timeoutNanos);
        } catch (Throwable fault) {
            self.inCall = false;
            self.subject = null;
            self.stack = null;
            self.unblock();
            waiters.remove(self);
            throw fault;
        }
    }

    /** Starts the clock, or for a call that parks again, forgets who woke it in vain. */
    @OutOfLine
    private long block(ThreadWaits self, long timeoutNanos) {
        long since = self.since();
        if (since != 0) {
            if (timeoutNanos != ParkEvents.NO_TIMEOUT) {
                // The call's own deadline began before the first park, and so before the stack was taken.
                self.deadline = deadlineAfter(System.nanoTime(), timeoutNanos);
            }
            if (self.kind != null && self.kind.isEndedByUnpark() && !self.kind.isForCompletion()) {
                self.offerToWakers();
            }
            return since;
        }
        Object subject = self.subject;
        WaitKind kind = self.kind != null ? self.kind : blockers.kindOf(subject);
        kind = subject != null && subject == self.barrier ? WaitKind.BARRIER : kind;
        self.kind = kind;
        long now = System.nanoTime();
        if (now - self.lastStackAhead > STACK_AHEAD_NANOS && !JdkThreads.isVirtual(self.thread)) {
            self.lastStackAhead = now;
            self.stack = stacks.capture();
            now = System.nanoTime();
        }
        self.pinned = kind == WaitKind.NOTIFICATION && JdkThreads.MONITORS_PIN && JdkThreads.isVirtual(self.thread);
        self.deadline = deadlineAfter(now, timeoutNanos);
        self.block(now);
        if (!kind.isForOutsideWorld()) {
            self.offerToWakers();
            if (subject != null && (kind.isForCompletion() || kind == WaitKind.NOTIFICATION)) {
                waiters.add(self, subject);
            }
        }
        return now;
    }

    private static long deadlineAfter(long now, long timeoutNanos) {
        return now + Math.min(timeoutNanos, Long.MAX_VALUE - now);
    }

    @OutOfLine
    private void finish(ThreadWaits self, boolean satisfied, int bytes) {
        try {
            WaitKind kind = self.kind;
            if (kind != null && self.since() != 0) {
                // The clock is read second, so that the arrow's start comes before the wait's end.
                long wake = satisfied ? self.wake() : 0;
                long since = self.unblock();
                waiters.remove(self);
                outcomes.record(self, kind, since, System.nanoTime(), wake, bytes);
            }
        } finally {
            // Only now, since recording may load a class, and that must not count as a wait of its own.
            self.subject = null;
            self.stack = null;
            self.release = null;
            self.pinned = false;
            self.inCall = false;
        }
    }
}
