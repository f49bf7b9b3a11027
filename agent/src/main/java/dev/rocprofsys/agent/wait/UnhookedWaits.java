package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Waits that pass no hook, as the watcher sees them: entering a monitor above all, and any wait that began before the
 * agent attached. A wait that is seen twice is a slice from its first sighting to its last. On average it began half-way
 * since the look before and ended half-way to the look after, and those halves are summed, as is a wait seen once.
 */
final class UnhookedWaits {
    /** Short waits are over before a second look, so now and then a first sighting takes the stack for their sum. */
    private static final long NANOS_BETWEEN_STACKS = 50_000_000;

    // A throttle counts on the calling thread, and the watcher's has no counts. What is refused here stays in a sum.
    private static final long NANOS_PER_EVENT = 500_000;
    private static final int EVENTS_IN_A_BURST = 10_000;

    /** One wait of one thread. */
    static final class Episode {
        final Sighting first;
        Sighting last;

        /** Half of the time between the look that found no wait and the first sighting. */
        final long unseenNanos;

        /** Null until it is seen again, and if it turns out to be no wait but idle time. */
        @Nullable
        WaitKind kind;

        boolean inspected;

        /** Whether a virtual thread was found in it, and can draw the whole of it when it ends. */
        boolean endPassesAHook;

        @Nullable
        KnownStack stack;

        @Nullable
        KnownStack ownersStack;

        LateWaits.@Nullable Slice slice;

        Episode(Sighting first, long unseenNanos) {
            this.first = first;
            this.last = first;
            this.unseenNanos = unseenNanos;
        }

        /** Whether it has lasted, and all that is left to learn is its end. */
        boolean isSettled() {
            return inspected
                    && (slice != null || kind == null)
                    && last.before() - first.after() >= Watcher.LASTING_NANOS;
        }
    }

    private final WaitingThreads threads;
    private final Blockers blockers;
    private final WaitPolicy policy;
    private final WaitEvents events;
    private final LateWaits late;
    private long lastStackOfSum;
    private long eventsPaidUntil = Long.MIN_VALUE;

    UnhookedWaits(WaitingThreads threads, Blockers blockers, WaitPolicy policy, WaitEvents events, LateWaits late) {
        this.threads = threads;
        this.blockers = blockers;
        this.policy = policy;
        this.events = events;
        this.late = late;
    }

    /** Tells whether the thread is in a wait that will be a slice, and has not lasted yet. */
    boolean look(Watched thread, boolean accountedFor, long nanosSinceLastLook) {
        Sighting now = accountedFor ? null : Sighting.of(thread);
        Episode episode = thread.episode;
        if (episode != null && now != null && now.continues(episode.last)) {
            if (episode.stack != null && episode.stack.isIdle()) {
                thread.waits.idle.addSighted(now.before() - episode.last.before());
            }
            episode.last = now;
            return follow(thread, episode);
        }
        if (episode != null) {
            close(thread, episode, false, nanosSinceLastLook / 2);
        } else if (now == null && thread.earlierCallsUntil != 0 && System.nanoTime() >= thread.earlierCallsUntil) {
            thread.earlierCallsUntil = 0;
        }
        if (now != null) {
            thread.episode = new Episode(now, nanosSinceLastLook / 2);
            if (now.state() == Thread.State.BLOCKED && now.before() - lastStackOfSum > NANOS_BETWEEN_STACKS) {
                lastStackOfSum = now.before();
                thread.episode.stack = late.stackIfBlocked(thread.waits.thread, now.lockHash());
            }
        }
        return false;
    }

    /** The thread has died, or the recording ends. */
    void finish(Watched thread) {
        Episode episode = thread.episode;
        if (episode != null) {
            Sighting now = Sighting.of(thread);
            boolean goesOn = now != null && now.continues(episode.last);
            episode.last = now != null && goesOn ? now : episode.last;
            close(thread, episode, goesOn, 0);
        }
        late.writeSums(thread.waits, thread.sums, thread.lastSighting);
    }

    private boolean follow(Watched thread, Episode episode) {
        if (!episode.inspected) {
            inspect(thread, episode);
        }
        WaitKind kind = episode.kind;
        if (kind != null
                && episode.slice == null
                && episode.last.before() - episode.first.after() >= Watcher.LASTING_NANOS) {
            episode.slice = open(thread, episode, kind, true);
        }
        return kind != null && episode.slice == null;
    }

    private void inspect(Watched thread, Episode episode) {
        Sighting sighting = episode.last;
        KnownStack stack = late.stackOf(thread.waits.thread);
        Sighting again = Sighting.of(thread);
        // The stack counts only if the thread was still in this wait when it was taken.
        episode.stack = again != null && again.continues(sighting) && stack != null ? stack : episode.stack;
        episode.inspected = episode.stack != null;
        if (sighting.state() == Thread.State.BLOCKED) {
            episode.kind = WaitKind.MONITOR;
            ThreadWaits owner = threads.waitsOf(sighting.ownerId());
            episode.ownersStack = owner == null || stack == null ? null : late.stackOf(owner.thread);
        } else if (episode.stack != null) {
            Thread waiter = thread.waits.thread;
            WaitKind kind = kindOf(episode.stack, sighting, waiter);
            episode.kind = kind;
            episode.endPassesAHook = kind != null
                    && JdkThreads.isVirtual(waiter)
                    && (kind == WaitKind.SLEEP || kind.isForOutsideWorld() || LockSupport.getBlocker(waiter) != null);
        }
    }

    /** Null for a thread that waits for work, and for a native call that is not known to block. */
    private @Nullable WaitKind kindOf(KnownStack stack, Sighting sighting, Thread thread) {
        WaitKind kind = BlockingCalls.kindOf(stack);
        if (stack.isIdle()) {
            return null;
        }
        return kind != null || sighting.state() == Thread.State.RUNNABLE
                ? kind
                : blockers.kindOf(LockSupport.getBlocker(thread));
    }

    private void close(Watched thread, Episode episode, boolean unfinished, long unseenAfter) {
        thread.episode = null;
        WaitKind kind = episode.kind;
        long end = episode.last.before();
        long nanos = Math.max(0, end - episode.first.after());
        LateWaits.Slice slice = episode.slice;
        if (slice == null && kind != null && policy.isLongEnough(kind, nanos) && mayWrite(end)) {
            slice = open(thread, episode, kind, false);
        }
        if (episode.first.state() == Thread.State.BLOCKED && episode.slice == null) {
            sum(thread, episode, episode.unseenNanos + (slice == null ? nanos : 0) + unseenAfter);
        }
        if (slice == null) {
            return;
        }
        if (unfinished) {
            late.endAs(Keys.UNFINISHED, slice, end);
        } else {
            ThreadWaits owner = kind == WaitKind.MONITOR ? threads.waitsOf(episode.last.ownerId()) : null;
            boolean sameOwner = episode.last.ownerId() == episode.first.ownerId();
            long arrow = owner == null
                    ? Recorder.NO_ARROW
                    : late.unlock(owner, sameOwner ? episode.ownersStack : null, end - 1);
            late.end(slice, arrow, end);
        }
    }

    private LateWaits.@Nullable Slice open(Watched thread, Episode episode, WaitKind kind, boolean lasting) {
        ThreadWaits waiter = thread.waits;
        if (episode.endPassesAHook && !(lasting && waiter.claimFirstWait())) {
            return null;
        }
        long begin = episode.first.after();
        Recorder recorder = waiter.recorder.recordedAt(kind.category(), begin) ? late.recorderFor(waiter) : null;
        if (recorder == null) {
            return null;
        }
        Sighting sighting = episode.last;
        events.beginLate(recorder, kind, episode.stack, begin)
                .flag(Keys.APPROXIMATE, true)
                .flag(Keys.LASTING, lasting)
                .flag(Keys.PINNED, kind == WaitKind.MONITOR && pins(waiter));
        // A lock has the same name as in the waits that a hook has seen.
        Object blocker = LockSupport.getBlocker(waiter.thread);
        // Of a virtual thread, the JVM tells neither the lock nor its owner.
        boolean virtual = JdkThreads.isVirtual(waiter.thread);
        int hash = virtual ? System.identityHashCode(blocker) : sighting.lockHash();
        boolean parked = blocker != null && System.identityHashCode(blocker) == hash;
        events.describe(
                recorder,
                kind,
                kind.isForOutsideWorld() ? null : parked ? events.keyOf(kind, blocker) : sighting.lockClass(),
                kind.isForOutsideWorld() ? 0 : hash);
        LateWaits.addVirtualThread(recorder, waiter);
        Thread owner = parked && kind == WaitKind.LOCK ? Blockers.ownerOf(kind, blocker) : null;
        if (owner != null) {
            events.addOwner(recorder, owner);
        } else if (sighting.ownerName() != null) {
            WaitEvents.addOwner(recorder, sighting.ownerName(), threads.waitsOf(sighting.ownerId()));
        }
        return new LateWaits.Slice(waiter, recorder, recorder.open(), kind, episode.stack, begin);
    }

    private void sum(Watched thread, Episode episode, long nanos) {
        Sighting sighting = episode.last;
        thread.sums = thread.sums != null ? thread.sums : new WaitSums();
        thread.lastSighting = sighting.before();
        WaitSums.Sum sum =
                Objects.requireNonNull(thread.sums.find(WaitKind.MONITOR, sighting.lockClass(), sighting.lockHash()));
        ThreadWaits owner = threads.waitsOf(sighting.ownerId());
        sum.firstBegin = sum.count++ == 0 ? episode.first.after() - episode.unseenNanos : sum.firstBegin;
        sum.nanos += nanos;
        sum.ownerTid = owner == null ? sum.ownerTid : owner.recorder.track().tid();
        sum.approximate = true;
        sum.pinned = pins(thread.waits);
        sum.stack = episode.stack != null ? episode.stack : sum.stack;
        if (sum.nanos >= WaitSums.QUANTUM_NANOS && mayWrite(sighting.before())) {
            late.write(thread.waits, sum, sighting.before());
        }
    }

    private boolean mayWrite(long now) {
        if (eventsPaidUntil > now) {
            return false;
        }
        eventsPaidUntil = Math.max(eventsPaidUntil, now - EVENTS_IN_A_BURST * NANOS_PER_EVENT) + NANOS_PER_EVENT;
        return true;
    }

    private static boolean pins(ThreadWaits waiter) {
        return JdkThreads.MONITORS_PIN && JdkThreads.isVirtual(waiter.thread);
    }
}
