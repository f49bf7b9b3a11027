package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.ObjectHeaders;
import dev.rocprofsys.agent.throttle.Ticker;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Keys;
import org.jspecify.annotations.Nullable;

/** The running side of executors: a scope for each task and each stage of a future, with its arrows in. */
public final class Runs {
    private final WorkingThreads threads;
    private final TaskKinds kinds;
    private final Pools pools;
    private final HandOffs handOffs;
    private final Submissions submissions;
    private final Ticker ticker;

    Runs(
            WorkingThreads threads,
            TaskKinds kinds,
            Pools pools,
            HandOffs handOffs,
            Submissions submissions,
            Ticker ticker) {
        this.threads = threads;
        this.kinds = kinds;
        this.pools = pools;
        this.handOffs = handOffs;
        this.submissions = submissions;
        this.ticker = ticker;
    }

    /**
     * Begins a task that carries its own hand-off or is one of this thread's employer, unless another probe has begun it.
     * Tells whether {@link #end} must follow.
     */
    @OutOfLine
    public boolean begin(Object task) {
        ThreadTasks self = threads.currentTasks();
        if (self == null) {
            TaskKind kind = kinds.of(task);
            if (kind != null) {
                kind.runs.count();
            }
            return false;
        }
        // An executor's probe may have begun a stage already, and a completion service puts one adapter inside another.
        return !kinds.wraps(self.innermost().task, task) && begin(self, Scope.Role.EXECUTOR_TASK, task, null);
    }

    /** Begins the task that a pool has just refused, on the thread that submitted it. */
    public boolean beginRejected(Object task) {
        ThreadTasks self = threads.currentTasks();
        return self != null && begin(self, Scope.Role.EXECUTOR_TASK, task, submissions.takeRejected(self, task));
    }

    public void end(@Nullable Throwable thrown) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            end(self, thrown);
        }
    }

    /** Says that this thread fetches and runs the executor's tasks from now on. Tells whether that is news. */
    public boolean employ(Object executor) {
        ThreadTasks self = threads.currentTasks();
        if (self == null || self.employer != null) {
            return false;
        }
        self.employer = pools.of(executor);
        self.employer.nameAfter(Thread.currentThread());
        return true;
    }

    /** A worker's loop is done with its task, and looks for the next. */
    public void beginFetching() {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            endFetched(self, null);
            self.idle().setFetching(true);
        }
    }

    /** A queue has given up a node, which is of interest only if it may carry a hand-off. */
    public void dequeued(Object node) {
        ThreadTasks self = ObjectHeaders.mayHaveHash(node) ? threads.currentTasks() : null;
        if (self != null) {
            self.node = node;
        }
    }

    /** The loop has got a task, or null if it is to end. The task lasts until the loop fetches again. */
    @OutOfLine
    public void endFetching(@Nullable Object task) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            // Without a task, the worker only tidies up from here on.
            self.idle().setFetching(task == null);
            Object node = self.node;
            self.node = null;
            beginFetched(self, task, node);
        }
    }

    /** As {@link #endFetching}, for the task that a worker was started with. Its thread carries the hand-off. */
    public void beginFirst(@Nullable Object task) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            beginFetched(self, task, Thread.currentThread());
        }
    }

    public void endFetched(@Nullable Throwable thrown) {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            endFetched(self, thrown);
        }
    }

    /** Begins a stage that has no executor, which {@link #endInlineStage} ends. */
    public void beginInlineStage(Object stage) {
        TaskKind kind = kinds.of(stage);
        ThreadTasks self = kind == null ? null : threads.currentTasks();
        if (kind == null || self == null) {
            return;
        }
        Scope outer = self.innermost();
        if (outer.completed) {
            // This follows the stage that triggered it, and is no part of it.
            self.recorder.end(outer.slice);
        }
        if (kind.runs.skips()) {
            self.stageTick = ticker.now();
            self.stageKind = kind.number;
            kinds.familiar.offer(stage, kind);
        } else {
            begin(self, Scope.Role.INLINE_STAGE, stage, null);
        }
    }

    public void endInlineStage(Object future) {
        ThreadTasks self = threads.currentTasks();
        if (self == null) {
            return;
        }
        long tick = self.stageTick;
        self.stageTick = 0;
        TaskKind counted = tick == 0 || tick == ticker.now() ? null : kinds.numbered(self.stageKind);
        if (counted != null) {
            self.enterCounted(Scope.Role.INLINE_STAGE, counted, counted.runs, tick);
            self.leave(Scope.Role.INLINE_STAGE);
        } else if (self.innermost().role == Scope.Role.INLINE_STAGE && self.innermost().future == future) {
            self.leave(Scope.Role.INLINE_STAGE);
        }
    }

    /** A future keeps the exception of its task from the executor. */
    @OutOfLine
    public void failed(Object future, Throwable exception) {
        ThreadTasks self = threads.currentTasks();
        if (self != null && (self.innermost().future == future || kinds.wraps(self.innermost().task, future))) {
            self.noteException(exception);
        }
    }

    private void beginFetched(ThreadTasks self, @Nullable Object task, @Nullable Object carrier) {
        HandOff carried = carrier == null ? null : handOffs.take(carrier, HandOffs.SUBMISSION, self.handOff);
        self.inFetchedTask = task != null && begin(self, Scope.Role.EXECUTOR_TASK, task, carried);
    }

    private static void endFetched(ThreadTasks self, @Nullable Throwable thrown) {
        if (self.inFetchedTask) {
            self.inFetchedTask = false;
            end(self, thrown);
        }
    }

    @OutOfLine
    private static void end(ThreadTasks self, @Nullable Throwable thrown) {
        if (thrown != null && self.innermost().role == Scope.Role.EXECUTOR_TASK) {
            self.noteException(thrown);
        }
        self.leave(Scope.Role.EXECUTOR_TASK);
    }

    /** Every task of an executor and every stage begins here. A task whose submission is recorded is recorded too. */
    @OutOfLine
    private boolean begin(ThreadTasks self, Scope.Role role, Object task, @Nullable HandOff carried) {
        Shape shape = kinds.shapeOf(task);
        TaskKind familiar = kinds.familiar.kindOf(task);
        TaskKind kind = familiar != null ? familiar : kinds.of(task, shape);
        if (kind == null) {
            return false;
        }
        HandOff handOff = carried != null ? carried : handOffOf(self, task, shape, kind);
        if (!self.recorder.records(Categories.TASK)) {
            return false;
        }
        if (role == Scope.Role.EXECUTOR_TASK) {
            self.noteDequeued(handOff == null ? 0 : handOff.time);
        }
        if (handOff != null || kind.runs.admits()) {
            record(self, role, task, shape, kind, handOff);
        } else if (role == Scope.Role.INLINE_STAGE) {
            return false;
        } else {
            // Only the wrappers that more than one probe sees need to be recognized again.
            self.enterCounted(role, kind, kind.runs, ticker.now()).task = shape.isOneShot ? task : null;
        }
        return true;
    }

    private @Nullable HandOff handOffOf(ThreadTasks self, Object task, Shape shape, TaskKind kind) {
        Backlog backlog = self.employer == null ? null : self.employer.backlog;
        if (shape.isOneShot || backlog == null) {
            return shape.isOneShot ? handOffs.take(task, HandOffs.SUBMISSION, self.handOff) : null;
        }
        long idled = self.idle().stretches();
        if (idled != self.idledBefore && !kind.submissions.isOn()) {
            backlog.noteDrained();
        }
        self.idledBefore = idled;
        return backlog.take(task, self.idle().emptyAt(), self.handOff);
    }

    @OutOfLine
    private void record(
            ThreadTasks self, Scope.Role role, Object task, Shape shape, TaskKind kind, @Nullable HandOff handOff) {
        long now = System.nanoTime();
        Recorder event = self.beginSlice(role, kind, now);
        if (handOff != null) {
            long queueWait = Math.max(0, now - handOff.time);
            event.arg(Keys.QUEUE_WAIT, queueWait).arrowIn(handOff.arrow);
            if (self.employer != null) {
                self.employer.latestQueueWait = queueWait;
            }
        }
        long spareArrow = Recorder.NO_ARROW;
        if (shape.dependent != null) {
            // A stage of two futures has an arrow from each.
            while (handOffs.take(task, HandOffs.DEPENDENCY, self.handOff) != null) {
                event.arrowIn(self.handOff.arrow);
            }
            spareArrow = event.newArrow();
        }
        Scope scope = self.enterRecorded(
                role, kind, kind.runs, event.arrowOut(spareArrow).open(), now);
        scope.task = task;
        scope.future = shape.dependent == null ? null : shape.dependent.of(task);
        scope.spareArrow = spareArrow;
    }
}
