package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.ObjectHeaders;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.MemoryBudget;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The hand-offs of one pool whose queue shows us nothing but the task. A task's first submission has the task itself
 * for its carrier. Later ones of the same object cannot be told apart, and are matched to its runs in order.
 *
 * <p>A task may leave the queue unseen. A worker that has found the queue empty knows that, and passes over whatever
 * was queued before then.
 */
final class Backlog extends WeakReference<Object> {
    private static final int ENTRY_BYTES = 96;
    private static final int MAX_OTHERS_SCANNED = 64;

    /** Another worker may have fetched an entry's task, and not have looked it up yet. It gets this long. */
    private static final long GRACE_NANOS = 50_000_000;

    /** A worker that a submission wakes is at work well within this time. */
    private static final long WAKING_NANOS = 1_000_000;

    static final class Repeat extends WeakReference<Object> {
        final long arrow;
        final long time;

        /** When the submission returned, or 0 until then. */
        volatile long queuedBy;

        Repeat(Object task, long arrow, long time) {
            super(task);
            this.arrow = arrow;
            this.time = time;
        }
    }

    private final int tag;
    private final HandOffs handOffs;
    private final MemoryBudget budget;
    private final Queue<Repeat> repeats = new ConcurrentLinkedQueue<>();

    /** Whether a reused task may be queued without an entry, so that the order of the entries would mislead. */
    private volatile boolean outOfStep;

    /** The backlog joins {@code orphans} when its executor has been collected. */
    Backlog(Object executor, ReferenceQueue<Object> orphans, int tag, HandOffs handOffs, MemoryBudget budget) {
        super(executor, orphans);
        this.tag = tag;
        this.handOffs = handOffs;
        this.budget = budget;
    }

    /** Reserves room for a submission, if that could be matched to its run. If so, {@link #add} must follow. */
    boolean hasRoomFor(Object task) {
        return (!outOfStep || !ObjectHeaders.mayHaveHash(task)) && budget.tryReserve(ENTRY_BYTES);
    }

    void noteUnrecorded(Object task) {
        if (!outOfStep && ObjectHeaders.mayHaveHash(task)) {
            outOfStep = true;
        }
    }

    /** A worker has found the queue empty, and submissions are recorded again. */
    void noteDrained() {
        if (outOfStep) {
            outOfStep = false;
        }
    }

    /** Returns the entry of a task that has been submitted before. */
    @Nullable
    @OutOfLine
    Repeat add(Object task, long arrow, long time) {
        if (!ObjectHeaders.mayHaveHash(task)) {
            budget.release(ENTRY_BYTES);
            handOffs.put(task, tag, arrow, time, 0);
            return null;
        }
        Repeat repeat = new Repeat(task, arrow, time);
        repeats.add(repeat);
        return repeat;
    }

    /** Takes back a submission. If a run has taken its entry meanwhile, that run has left its own, which goes instead. */
    @Nullable
    @OutOfLine
    HandOff withdraw(Object task, @Nullable Repeat own, HandOff result) {
        return own != null && remove(own) ? result.set(own.arrow, own.time, 0) : take(task, 0, result);
    }

    /** The task's oldest hand-off, for a worker that last found the queue empty at {@code emptyAt}. */
    @Nullable
    @OutOfLine
    HandOff take(Object task, long emptyAt, HandOff result) {
        HandOff first = handOffs.take(task, tag, result);
        if (first != null && first.time >= emptyAt) {
            return first;
        }
        for (Repeat next = oldest(task, emptyAt); next != null; next = oldest(task, emptyAt)) {
            if (first != null && next.time < emptyAt + WAKING_NANOS) {
                break;
            } else if (remove(next)) {
                return result.set(next.arrow, next.time, 0);
            }
        }
        // With nothing newer, the entry that seemed abandoned was left by a run that took this one's.
        return first != null || emptyAt == 0 ? first : take(task, 0, result);
    }

    void discard() {
        while (repeats.poll() != null) {
            budget.release(ENTRY_BYTES);
        }
    }

    private @Nullable Repeat oldest(Object task, long emptyAt) {
        if (repeats.isEmpty() || !ObjectHeaders.mayHaveHash(task)) {
            return null;
        }
        int others = 0;
        for (Iterator<Repeat> each = repeats.iterator(); each.hasNext() && others < MAX_OTHERS_SCANNED; ) {
            Repeat repeat = each.next();
            Object queued = repeat.get();
            long queuedBy = repeat.queuedBy;
            if (queued == null || (queuedBy != 0 && queuedBy < emptyAt)) {
                if (queued == null || System.nanoTime() - emptyAt > GRACE_NANOS) {
                    remove(repeat);
                }
            } else if (queued == task) {
                return repeat;
            } else {
                others++;
            }
        }
        return null;
    }

    private boolean remove(Repeat repeat) {
        boolean won = repeats.remove(repeat);
        if (won) {
            budget.release(ENTRY_BYTES);
        }
        return won;
    }
}
