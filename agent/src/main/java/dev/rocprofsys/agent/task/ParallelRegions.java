package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Parallel regions and the fork-join tasks in them. Methods that enter one return a token for {@link #leave}, or 0. */
public final class ParallelRegions {
    public final TinyTasks tiny = new TinyTasks();

    private final Threads threads;
    private final Names names;
    private final TaskKinds kinds;
    private final WeakTable<HandOff> handOffs;
    private final Name category;
    private final Name packageKey;

    ParallelRegions(Threads threads, TaskKinds kinds, WeakTable<HandOff> handOffs) {
        this.threads = threads;
        this.names = threads.buffers().names();
        this.kinds = kinds;
        this.handOffs = handOffs;
        this.category = names.of(Categories.OMPT);
        this.packageKey = names.of("package");
    }

    /** Whether a ForkJoinTask is an executor's task in disguise. */
    public boolean isAdapter(Object task) {
        return kinds.shapeOf(task).adapter;
    }

    /** Opens a region for a stream, unless this call is only the inside of one. */
    public long enterStream() {
        Activity activity = Activity.current(threads);
        return activity == null || isDirectlyInRegion(activity) ? 0 : openRegion(activity, null);
    }

    /** Opens a region for a task that enters {@code pool}, or with null the current one, unless it is in one already. */
    public long enterPool(@Nullable ForkJoinPool pool) {
        Activity activity = Activity.current(threads);
        return activity == null || isInRegionOf(activity, pool) ? 0 : openRegion(activity, pool);
    }

    public long fork(Object task, @Nullable ForkJoinPool pool) {
        long token = enterPool(pool);
        Activity activity = Activity.current(threads);
        if (activity == null || !activity.recorder.records(category)) {
            return token;
        }
        Scope scope = activity.innermost();
        TaskKind kind = kindOf(task, scope);
        if (kind != null && !kind.throttle().isOn()) {
            // A task that was forked, taken back and forked again must not keep its first arrow.
            handOffs.take(task, HandOff.ANY_POOL);
            if (!handOffs.add(new HandOff(task, arrowFrom(activity, scope), 0, HandOff.ANY_POOL, kind))) {
                threads.buffers().losses().drop(Losses.Cause.ARROW, 1);
            }
        }
        return token;
    }

    public long beginTask(ForkJoinTask<?> task) {
        Activity activity = Activity.current(threads);
        if (activity == null) {
            return 0;
        }
        Scope outer = activity.innermost();
        HandOff handOff = handOffs.take(task, HandOff.ANY_POOL);
        TaskKind kind = handOff != null ? handOff.kind : kindOf(task, outer);
        // A task that is cancelled, or complete already, is taken from its queue but not run.
        if (kind == null || task.isDone()) {
            return 0;
        }
        long now = System.nanoTime();
        int slice = Recorder.NO_SLICE;
        if (kind.throttle().isOn()) {
            tiny.countTimed(activity.tally(), task, kind.throttle());
        } else {
            if (tiny.isThrottled(task)) {
                tiny.timeNextRuns();
            }
            slice = activity.recorder
                    .begin(category, kind.name(), now)
                    .arg(packageKey, kind.packageName())
                    .arrowIn(handOff != null ? handOff.arrow : Recorder.NO_ARROW)
                    .forking()
                    .open();
        }
        // A stream's root task is the JDK's detail. What it forks, the region has forked.
        boolean root = handOff == null && outer.role == Scope.Role.REGION && CodeName.isJdk(task.getClass());
        Scope scope = activity.enter(Scope.Role.FORK_JOIN_TASK, kind, slice);
        scope.forkSource = root ? outer.slice : slice;
        scope.task = task;
        scope.start = now;
        return activity.depth();
    }

    public void leave(long token) {
        Activity activity = Activity.current(threads);
        if (activity != null) {
            activity.leave(token);
        }
    }

    private long openRegion(Activity activity, @Nullable ForkJoinPool pool) {
        int slice = Recorder.NO_SLICE;
        TaskKind kind = null;
        if (activity.recorder.records(category)) {
            CodeName caller = CodeName.ofCaller();
            kind = kinds.of(caller);
            ForkJoinPool target = pool != null ? pool : ForkJoinTask.getPool();
            long parallelism = target != null ? target.getParallelism() : ForkJoinPool.getCommonPoolParallelism();
            slice = activity.recorder
                    .begin(category, names.of("parallel " + caller.simpleName()))
                    .arg(names.of("parallelism"), parallelism)
                    .arg(packageKey, kind.packageName())
                    .forking()
                    .open();
        }
        tiny.timeNextRuns();
        activity.enter(Scope.Role.REGION, kind, slice);
        return activity.depth();
    }

    /** If throttled tasks have run in this scope, one of those may be what forks. An instant is true either way. */
    private long arrowFrom(Activity activity, Scope scope) {
        if (scope.throttledRunsBefore == activity.throttledRuns() && activity.recorder.isOpen(scope.forkSource)) {
            return activity.recorder.fork(scope.forkSource);
        }
        long arrow = activity.recorder.newArrow();
        return activity.recorder
                        .instant(category, names.of("fork"))
                        .arrowOut(arrow)
                        .commit()
                ? arrow
                : Recorder.NO_ARROW;
    }

    private @Nullable TaskKind kindOf(Object task, Scope scope) {
        boolean inRegion = scope.role == Scope.Role.REGION || scope.role == Scope.Role.FORK_JOIN_TASK;
        return inRegion && scope.kind != null && CodeName.isJdk(task.getClass()) ? scope.kind : kinds.of(task);
    }

    private static boolean isDirectlyInRegion(Activity activity) {
        return activity.innermost().role == Scope.Role.REGION;
    }

    private static boolean isInRegionOf(Activity activity, @Nullable ForkJoinPool pool) {
        Scope scope = activity.innermost();
        boolean inTask = scope.role == Scope.Role.FORK_JOIN_TASK
                || (scope.role == Scope.Role.THREAD && activity.throttledRuns() > 0 && ForkJoinTask.inForkJoinPool());
        return isDirectlyInRegion(activity) || (inTask && (pool == null || pool == ForkJoinTask.getPool()));
    }
}
