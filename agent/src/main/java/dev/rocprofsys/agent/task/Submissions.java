package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import java.util.Objects;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The submitting side of executors: a {@code submit} instant, and a hand-off for the run to find. */
public final class Submissions {
    private final WorkingThreads threads;
    private final TaskKinds kinds;
    private final Pools pools;
    private final HandOffs handOffs;

    Submissions(WorkingThreads threads, TaskKinds kinds, Pools pools, HandOffs handOffs) {
        this.threads = threads;
        this.kinds = kinds;
        this.pools = pools;
        this.handOffs = handOffs;
    }

    /** Tells whether {@link #finish} must follow. With a throttle for threads, the task is recorded only if that agrees. */
    public boolean begin(@Nullable Object task, Object executor, @Nullable Throttle ofThreads) {
        TaskKind familiar = task == null ? null : kinds.familiar.kindOf(task);
        return task != null && (familiar == null || !skips(familiar, ofThreads)) && consider(task, executor, ofThreads);
    }

    private static boolean skips(TaskKind kind, @Nullable Throttle ofThreads) {
        if (kind.submissions.skips()) {
            return true;
        } else if (ofThreads != null && ofThreads.skips()) {
            kind.submissions.count();
            return true;
        }
        return false;
    }

    @OutOfLine
    private boolean consider(Object task, Object executor, @Nullable Throttle ofThreads) {
        Shape shape = kinds.shapeOf(task);
        TaskKind kind = kinds.of(task, shape);
        if (kind == null) {
            return false;
        }
        if (shape.isOneShot && skips(kind, ofThreads)) {
            kinds.familiar.offer(task, kind);
            return false;
        }
        ThreadTasks self = threads.currentTasks();
        Backlog backlog = shape.isOneShot ? null : pools.of(executor).backlog;
        if (self == null || !admits(self, kind, ofThreads) || !isMatchable(task, kind, backlog)) {
            if (backlog != null) {
                backlog.noteUnrecorded(task);
            }
            return false;
        }
        Submission submission = start(self, task, pools.of(executor));
        submission.throttle = kind.submissions;
        if (shape.isOneShot) {
            // A future that a pool has refused may be submitted again.
            handOffs.take(task, HandOffs.SUBMISSION, self.handOff);
            carry(submission, task);
        } else if (backlog != null) {
            submission.repeat = backlog.add(task, submission.arrow, submission.due);
            submission.carrier = Submission.Carrier.BACKLOG;
        }
        return true;
    }

    @OutOfLine
    public void finish(boolean accepted) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            finish(self, accepted);
        }
    }

    /** A queue has made a node. If that holds the task that is being submitted, it carries the hand-off. */
    public void enqueuing(Object node) {
        ThreadTasks self = threads.currentTasks();
        Object task = self == null ? null : self.submission.task;
        if (self != null
                && task != null
                && self.submission.carrier == Submission.Carrier.NONE_YET
                && Nodes.ITEM.of(node) == task) {
            carry(self.submission, node);
        }
    }

    /** Says that a new worker, if one starts now, will run this task first. Null ends that. */
    public void passQueue(@Nullable Object task) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            self.submission.passesQueue = task != null && self.submission.task == task;
        }
    }

    /** Comes before the events of a thread's start. If it is made for a recorded task, returns the throttle of that kind. */
    @OutOfLine
    public @Nullable Throttle starting(ThreadTasks starter, Thread thread) {
        Submission submission = starter.submission;
        // The first virtual thread brings the JDK's own helpers with it.
        if (submission.task != null && !JdkThreads.isServant(thread)) {
            Objects.requireNonNull(submission.pool).nameAfter(thread);
            writeInstantIfDue(starter);
            if (submission.passesQueue && submission.carrier != Submission.Carrier.OWN) {
                takeBack(starter);
                carry(submission, thread);
            }
        }
        return submission.threadId == JdkThreads.idOf(thread) ? submission.throttle : null;
    }

    /** An executor has made a thread for the task that is being submitted, or has failed to. */
    @OutOfLine
    public void finishWith(@Nullable Thread thread) {
        ThreadTasks self = threads.currentTasks();
        if (self != null && thread != null && self.submission.pool != null) {
            self.submission.pool.nameAfter(thread);
            self.submission.threadId = JdkThreads.idOf(thread);
        }
        finish(thread != null);
    }

    /** The pool refuses the task that is being submitted, and will ask its policy what to do. */
    public void reject(Object task) {
        ThreadTasks self = threads.currentTasks();
        if (self != null && self.submission.task == task) {
            writeInstantIfDue(self);
            takeBack(self);
        }
    }

    /** The task has left its queue without running. */
    public void withdraw(Object task, Object executor) {
        ThreadTasks self = threads.currentTasks();
        Backlog backlog = pools.of(executor).backlog;
        if (self != null && self.submission.task == task) {
            takeBack(self);
        } else if (backlog != null) {
            backlog.withdraw(task, null, self != null ? self.handOff : new HandOff());
        }
    }

    /** The hand-off of a refused task that the submitting thread now runs itself. */
    @Nullable
    HandOff takeRejected(ThreadTasks self, Object task) {
        Submission submission = self.submission;
        boolean unused = submission.task == task && submission.carrier == Submission.Carrier.NONE_YET;
        finish(self, true);
        return unused
                ? self.handOff.set(submission.arrow, submission.due, 0)
                : handOffs.take(task, HandOffs.SUBMISSION, self.handOff);
    }

    private static boolean admits(ThreadTasks self, TaskKind kind, @Nullable Throttle ofThreads) {
        if (!self.recorder.records(Categories.TASK) || !kind.submissions.admits()) {
            return false;
        } else if (ofThreads == null || ofThreads.admits()) {
            return true;
        }
        kind.submissions.count();
        return false;
    }

    private static boolean isMatchable(Object task, TaskKind kind, @Nullable Backlog backlog) {
        if (backlog == null || backlog.hasRoomFor(task)) {
            return true;
        }
        kind.submissions.count();
        return false;
    }

    @OutOfLine
    private Submission start(ThreadTasks self, Object task, Pool pool) {
        // A thread factory or a policy may submit from inside a submission.
        finish(self, true);
        Submission submission = self.submission;
        // A periodic task that has fallen behind was due in the past, and has been late since then.
        long delay =
                task instanceof Future && task instanceof Delayed delayed ? delayed.getDelay(TimeUnit.NANOSECONDS) : 0;
        submission.task = task;
        submission.pool = pool;
        submission.arrow = self.recorder.newArrow();
        submission.time = System.nanoTime();
        submission.due = submission.time + delay;
        submission.carrier = Submission.Carrier.NONE_YET;
        submission.instantIsDue = true;
        if (pool.name != null) {
            writeInstantIfDue(self);
        }
        return submission;
    }

    private void finish(ThreadTasks self, boolean accepted) {
        Submission submission = self.submission;
        if (submission.task == null) {
            return;
        }
        writeInstantIfDue(self);
        if (!accepted) {
            takeBack(self);
        }
        if (submission.repeat != null) {
            submission.repeat.queuedBy = System.nanoTime();
            submission.repeat = null;
        }
        submission.task = null;
    }

    private void carry(Submission submission, Object carrier) {
        handOffs.put(carrier, HandOffs.SUBMISSION, submission.arrow, submission.due, 0);
        submission.carrier = Submission.Carrier.OWN;
    }

    /** Other carriers need not be taken back: if they do not run, they are collected. */
    private static void takeBack(ThreadTasks self) {
        Submission submission = self.submission;
        Backlog backlog = submission.pool == null ? null : submission.pool.backlog;
        if (submission.carrier == Submission.Carrier.BACKLOG && backlog != null && submission.task != null) {
            HandOff back = backlog.withdraw(submission.task, submission.repeat, self.handOff);
            submission.arrow = back == null ? Recorder.NO_ARROW : back.arrow;
            submission.due = back == null ? submission.due : back.time;
            submission.repeat = null;
            submission.carrier = Submission.Carrier.NONE_YET;
        }
    }

    @OutOfLine
    private static void writeInstantIfDue(ThreadTasks self) {
        Submission submission = self.submission;
        Pool pool = submission.pool;
        if (submission.instantIsDue && pool != null) {
            submission.instantIsDue = false;
            self.recorder
                    .instant(Categories.TASK, EventNames.SUBMIT, submission.time)
                    .arg(Keys.POOL, Objects.requireNonNullElse(pool.name, pool.className))
                    .arrowOut(submission.arrow)
                    .commit();
        }
    }

    /** A class of its own, so that a program without a pool does not load the queue. */
    private static final class Nodes {
        static final PrivateField ITEM = PrivateField.ofJdk("java.util.concurrent.LinkedBlockingQueue$Node", "item");
    }
}
