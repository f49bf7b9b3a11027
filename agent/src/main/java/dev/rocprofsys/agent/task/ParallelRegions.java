package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.agent.throttle.Ticker;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.recording.Source;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * Parallel regions and the fork-join tasks in them. The JDK's own tasks are recorded with their region or not at all.
 * The user's have their own throttles.
 */
public final class ParallelRegions implements Source {
    /** What {@link #beginTask} returns for a task that has a scope. For any other it returns the tick. */
    public static final long IN_SCOPE = -1;

    /** A throttled class of tasks. Such a task may take 20 ns, which leaves no time for a table. */
    private record Tiny(Class<?> type, Throttle runs) {}

    private final WorkingThreads threads;
    private final TaskKinds kinds;
    private final HandOffs handOffs;
    private final Ticker ticker;
    private final Throttle regions;

    // Hints, which threads share without synchronization.
    private @Nullable Tiny tiny;
    private @Nullable TaskKind ofCountedRegions;

    ParallelRegions(WorkingThreads threads, TaskKinds kinds, HandOffs handOffs, Throttles throttles) {
        this.threads = threads;
        this.kinds = kinds;
        this.handOffs = handOffs;
        this.ticker = throttles.ticker;
        // The JDK splits a region into about four tasks for each core.
        int cost = 4 * Math.min(Runtime.getRuntime().availableProcessors(), 16);
        this.regions = throttles.create(Categories.OMPT, EventNames.PARALLEL_PREFIX + "region", cost);
    }

    /** Whether a ForkJoinTask is an executor's task in disguise. */
    public boolean isAdapter(Object task) {
        return kinds.shapeOf(task).isAdapter;
    }

    /** Whether a worker's fork of this task needs nothing done. */
    public boolean isTiny(Object task) {
        Tiny current = tiny;
        return current != null
                && current.type == task.getClass()
                && Thread.currentThread() instanceof ForkJoinWorkerThread;
    }

    /** Counts a run of a tiny task, and returns the tick. Returns 0 if it needs more than that. */
    public long countIfTiny(Object task) {
        Tiny current = tiny;
        return current != null && current.type == task.getClass() && current.runs.skips() ? ticker.now() : 0;
    }

    /** Opens a region for a stream, unless this call is only the inside of one. Tells whether {@link #leave} must follow. */
    @OutOfLine
    public boolean enterStream() {
        ThreadTasks self = threads.currentTasks();
        return self != null && self.innermost().role != Scope.Role.REGION && open(self, null);
    }

    /** Opens a region for a task that enters {@code pool}, or with null the current one, unless it is in one already. */
    @OutOfLine
    public boolean enterPool(@Nullable ForkJoinPool pool) {
        ThreadTasks self = threads.currentTasks();
        return self != null && !isInRegionOf(self, pool) && open(self, pool);
    }

    public void leave() {
        ThreadTasks self = threads.currentTasks();
        if (self != null) {
            self.leave(Scope.Role.REGION);
        }
    }

    /** Leaves a hand-off for a task that is being queued. Tells whether {@link #leaveIfForking} must follow. */
    @OutOfLine
    public boolean fork(Object task, @Nullable ForkJoinPool pool) {
        ThreadTasks self = threads.currentTasks();
        if (self == null) {
            return false;
        }
        boolean opened = !isInRegionOf(self, pool) && open(self, pool);
        Scope scope = self.innermost();
        scope.asynchronous |= opened;
        TaskKind kind = self.recorder.records(Categories.OMPT) ? kindOf(task, scope) : null;
        if (kind != null && kind != ofCountedRegions && (isJdks(task) || !kind.runs.isOn())) {
            // A task that was forked, taken back and forked again must not keep its first arrow.
            handOffs.take(task, HandOffs.SUBMISSION, self.handOff);
            handOffs.put(task, HandOffs.SUBMISSION, arrowFrom(self.recorder, scope), 0, kind.number);
        }
        return opened;
    }

    /** Tells whether the call that has just queued a task had opened a region for it. */
    public boolean leaveIfForking() {
        ThreadTasks self = threads.currentTasks();
        boolean forking = self != null && self.innermost().asynchronous;
        if (self != null && forking) {
            self.leave(Scope.Role.REGION);
        }
        return forking;
    }

    /** Returns what {@link #endTask} takes, or 0. */
    @OutOfLine
    public long beginTask(ForkJoinTask<?> task) {
        ThreadTasks self = threads.currentTasks();
        if (self == null || !self.recorder.records(Categories.OMPT)) {
            return 0;
        }
        Scope outer = self.innermost();
        HandOff handOff = handOffs.take(task, HandOffs.SUBMISSION, self.handOff);
        TaskKind kind = handOff == null ? null : kinds.numbered(handOff.kind);
        kind = kind != null ? kind : kindOf(task, outer);
        // A task that is cancelled, or complete already, is taken from its queue but not run.
        if (kind == null || task.isDone()) {
            return 0;
        } else if (!admits(task, kind)) {
            return ticker.now();
        }
        long now = System.nanoTime();
        int slice = self.beginSlice(Scope.Role.FORK_JOIN_TASK, kind, now)
                .arrowIn(handOff != null ? handOff.arrow : Recorder.NO_ARROW)
                .forking()
                .open();
        Scope scope = self.enterRecorded(Scope.Role.FORK_JOIN_TASK, kind, kind.runs, slice, now);
        scope.task = task;
        // A stream's root task is the JDK's detail. What it forks, the region has forked.
        if (handOff == null && outer.role == Scope.Role.REGION && isJdks(task)) {
            scope.forkSource = outer.slice;
        }
        return IN_SCOPE;
    }

    /** For a task that has a scope, or during which the clock has ticked. */
    @OutOfLine
    public void endTask(long began, Object task) {
        ThreadTasks self = threads.currentTasks();
        TaskKind counted = self == null || began == IN_SCOPE ? null : kindOf(task, self.innermost());
        if (self != null && counted != null) {
            self.enterCounted(Scope.Role.FORK_JOIN_TASK, counted, counted.runs, began);
        }
        if (self != null && (counted != null || began == IN_SCOPE)) {
            self.leave(Scope.Role.FORK_JOIN_TASK);
        }
    }

    /** The hint would otherwise keep its class alive, and outlast its throttle. */
    @Override
    public void poll() {
        tiny = null;
    }

    private boolean admits(Object task, TaskKind kind) {
        if (kind == ofCountedRegions) {
            kind.runs.count();
            return false;
        } else if (isJdks(task)) {
            return true;
        } else if (kind.runs.isOn() && tiny == null) {
            tiny = new Tiny(task.getClass(), kind.runs);
        }
        return kind.runs.admits();
    }

    @OutOfLine
    private boolean open(ThreadTasks self, @Nullable ForkJoinPool pool) {
        if (!self.recorder.records(Categories.OMPT)) {
            return false;
        } else if (!regions.admits()) {
            if (ofCountedRegions == null) {
                ofCountedRegions = kinds.named(new CodeName("", "parallel stream"));
            }
            self.enterCounted(Scope.Role.REGION, null, regions, ticker.now());
            return true;
        }
        CodeName caller = CodeName.ofCaller();
        TaskKind kind = kinds.named(caller);
        ForkJoinPool target = pool != null ? pool : ForkJoinTask.getPool();
        long parallelism = target != null ? target.getParallelism() : ForkJoinPool.getCommonPoolParallelism();
        long now = System.nanoTime();
        int slice = self.recorder
                .begin(Categories.OMPT, EventNames.PARALLEL_PREFIX + caller.simpleName(), now)
                .arg(Keys.PARALLELISM, parallelism)
                .arg(Keys.PACKAGE, kind.packageName)
                .forking()
                .open();
        self.enterRecorded(Scope.Role.REGION, kind, regions, slice, now);
        return true;
    }

    private static long arrowFrom(Recorder recorder, Scope scope) {
        if (recorder.isOpen(scope.forkSource)) {
            return recorder.fork(scope.forkSource);
        }
        long arrow = recorder.newArrow();
        recorder.instant(Categories.OMPT, EventNames.FORK, System.nanoTime());
        return recorder.arrowOut(arrow).commit() ? arrow : Recorder.NO_ARROW;
    }

    /** The JDK's tasks are named for the caller of their region. */
    private @Nullable TaskKind kindOf(Object task, Scope scope) {
        if (isJdks(task)) {
            boolean inRegion = scope.role == Scope.Role.REGION || scope.role == Scope.Role.FORK_JOIN_TASK;
            TaskKind kind = inRegion && scope.kind != null ? scope.kind : ofCountedRegions;
            if (kind != null) {
                return kind;
            }
        }
        return kinds.of(task);
    }

    private static boolean isJdks(Object task) {
        return CodeName.isJdk(task.getClass());
    }

    /** A worker that is in no scope is in a task that is only counted. */
    private static boolean isInRegionOf(ThreadTasks self, @Nullable ForkJoinPool pool) {
        Scope.Role role = self.innermost().role;
        boolean inTask =
                role == Scope.Role.FORK_JOIN_TASK || (role == Scope.Role.THREAD && ForkJoinTask.inForkJoinPool());
        return role == Scope.Role.REGION || (inTask && (pool == null || pool == ForkJoinTask.getPool()));
    }
}
