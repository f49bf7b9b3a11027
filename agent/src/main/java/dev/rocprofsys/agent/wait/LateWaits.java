package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.clock.CpuClock;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.WaitKind;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import org.jspecify.annotations.Nullable;

/**
 * Draws on a thread's track from the watcher's thread. A recorder has one writer, so each of these events gets a second
 * recorder for the same track. All their times lie within a wait, when the thread itself records nothing, so they nest.
 */
final class LateWaits {
    /** An open slice, and what its samples need. */
    record Slice(
            ThreadWaits waiter,
            Recorder recorder,
            int handle,
            WaitKind kind,
            @Nullable KnownStack stack,
            long begin) {}

    /** On JDK 17, taking another thread's stack stops all threads for a moment. */
    private static final long NANOS_PER_STACK = Runtime.version().feature() < 19 ? 10_000_000 : 1_000_000;

    private static final int STACKS_IN_A_BURST = 200;
    private static final int MAX_FRAMES = 1024;

    private final Buffers buffers;
    private final Stacks stacks;
    private final WaitEvents events;
    private long stacksPaidUntil = Long.MIN_VALUE;

    LateWaits(Buffers buffers, Stacks stacks, WaitEvents events) {
        this.buffers = buffers;
        this.stacks = stacks;
        this.events = events;
    }

    /** Writes the begin of a hooked wait that has lasted, unless it ends meanwhile. */
    void announce(Watched thread, long since) {
        ThreadWaits waiter = thread.waits;
        WaitKind kind = waiter.kind;
        Object subject = waiter.subject;
        if (kind == null
                || waiter.isAnnounced()
                || since == thread.idleSince
                || !waiter.recorder.records(kind.category())) {
            return;
        }
        KnownStack stack = waiter.stack != null ? waiter.stack : stackOf(waiter.thread);
        if (stack != null && stack.isIdle()) {
            thread.idleSince = since;
            return;
        }
        Recorder recorder = stack == null ? null : recorderFor(waiter);
        if (recorder == null) {
            return;
        }
        long begin = Math.max(since, buffers.recordingSince());
        events.begin(recorder, kind, stack, begin).flag(Keys.LASTING, true).flag(Keys.PINNED, waiter.pinned);
        addVirtualThread(recorder, waiter);
        events.describe(recorder, kind, events.keyOf(kind, subject), WaitEvents.numberOf(kind, subject, waiter.number));
        events.addOwner(recorder, Blockers.ownerOf(kind, subject));
        if (waiter.announce(since)) {
            thread.lasting = new Slice(waiter, recorder, recorder.open(), kind, stack, begin);
        } else {
            recorder.finish();
        }
    }

    void end(Slice slice, long arrow, long time) {
        events.end(slice.recorder, slice.handle, arrow, time);
        slice.recorder.finish();
        events.sample(slice.waiter, slice.kind, slice.stack, slice.begin, time - slice.begin);
    }

    /** Ends a wait that no thread has ended, with the argument that says why. */
    void endAs(String flag, Slice slice, long time) {
        slice.recorder.amend(slice.handle).flag(flag, true).commit();
        end(slice, Recorder.NO_ARROW, time);
    }

    /** Draws the start of an arrow on the track of a monitor's owner, and returns the arrow. */
    long unlock(ThreadWaits owner, @Nullable KnownStack stack, long time) {
        return owner.recorder.records(Categories.PTHREAD)
                ? new Release(owner.recorder.track(), owner.thread.getName(), EventNames.UNLOCK, time, stack)
                        .drawLate(buffers)
                : Recorder.NO_ARROW;
    }

    void writeSums(ThreadWaits waiter, @Nullable WaitSums sums, long time) {
        for (int i = 0; sums != null && i < sums.all.length; i++) {
            WaitSums.Sum sum = sums.all[i];
            if (sum != null && sum.isNotable()) {
                write(waiter, sum, time);
            }
        }
    }

    void write(ThreadWaits waiter, WaitSums.Sum sum, long time) {
        Recorder recorder = waiter.recorder.records(Categories.PTHREAD) ? recorderFor(waiter) : null;
        if (recorder != null) {
            events.write(waiter, recorder, sum, time);
            recorder.finish();
        }
        sum.clear();
    }

    /** A virtual thread that was found late has no life's slice to tell which it is. */
    static void addVirtualThread(Recorder wait, ThreadWaits waiter) {
        if (JdkThreads.isVirtual(waiter.thread)) {
            wait.arg(Keys.TID, waiter.recorder.track().tid());
        }
    }

    /** Null if too many stacks have been taken lately. That of a virtual thread that is not running costs little. */
    @Nullable
    KnownStack stackOf(Thread thread) {
        long now = System.nanoTime();
        if (stacksPaidUntil > now) {
            return null;
        }
        long cost = JdkThreads.isVirtual(thread) ? NANOS_PER_STACK / 10 : NANOS_PER_STACK;
        stacksPaidUntil = Math.max(stacksPaidUntil, now - STACKS_IN_A_BURST * NANOS_PER_STACK) + cost;
        return stacks.of(thread.getStackTrace());
    }

    /** Null unless the thread is waiting for that monitor at the moment when its stack is taken. */
    @Nullable
    KnownStack stackIfBlocked(Thread thread, int monitorHash) {
        ThreadMXBean bean = JdkThreads.isVirtual(thread) ? null : CpuClock.bean();
        ThreadInfo info = bean == null ? null : bean.getThreadInfo(JdkThreads.idOf(thread), MAX_FRAMES);
        LockInfo monitor = info == null || info.getThreadState() != Thread.State.BLOCKED ? null : info.getLockInfo();
        return info != null && monitor != null && monitor.getIdentityHashCode() == monitorHash
                ? stacks.of(info.getStackTrace())
                : null;
    }

    @Nullable
    Recorder recorderFor(ThreadWaits thread) {
        return buffers.newRecorder(Track.sharing(thread.recorder.track()));
    }
}
