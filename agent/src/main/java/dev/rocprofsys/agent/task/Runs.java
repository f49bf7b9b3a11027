package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The running side of executors: a slice for each task and each stage of a future, with its arrows in. */
public final class Runs {
    private final Threads threads;
    private final TaskKinds kinds;
    private final Submissions submissions;
    private final WeakTable<HandOff> dependencies;
    private final Name category;
    private final Name packageKey;
    private final Name queueWaitKey;
    private final Name exceptionKey;

    Runs(Threads threads, TaskKinds kinds, Submissions submissions, WeakTable<HandOff> dependencies) {
        this.threads = threads;
        this.kinds = kinds;
        this.submissions = submissions;
        this.dependencies = dependencies;
        Names names = threads.buffers().names();
        this.category = names.of(Categories.TASK);
        this.packageKey = names.of("package");
        this.queueWaitKey = names.of("queue_wait_ns");
        this.exceptionKey = names.of("exception");
    }

    /**
     * Begins a task, and returns a token for {@link #end}, or 0.
     *
     * @param executor null if the task's object is made for one submission
     */
    public long begin(Object task, @Nullable Object executor) {
        return begin(task, Pool.idOf(executor), true);
    }

    /** Begins a fork-join pool's adapter or a coroutine's stretch. Either may also run in place, with no submission. */
    public long beginAdapter(Object task) {
        Activity activity = Activity.current(threads);
        // A completion service puts one adapter inside another.
        return activity != null && kinds.wraps(activity.innermost().task, task)
                ? 0
                : begin(task, HandOff.ANY_POOL, false);
    }

    /** Begins a future's stage, unless the executor's own probe has. The executor may be one that we do not follow. */
    public long beginStage(Object stage) {
        Activity activity = Activity.current(threads);
        return activity == null || activity.innermost().task == stage ? 0 : begin(stage, HandOff.ANY_POOL, false);
    }

    /** Begins a stage that has no executor, which {@link #endInlineStage} ends. */
    public void beginInlineStage(Object stage) {
        TaskKind kind = kinds.of(stage);
        Activity activity = kind == null ? null : Activity.current(threads);
        if (kind != null && activity != null) {
            Scope outer = activity.innermost();
            if (outer.completed) {
                // This follows the stage that triggered it, and is no part of it.
                activity.recorder.end(outer.slice);
            }
            enter(activity, Scope.Role.INLINE_STAGE, stage, kind, null);
        }
    }

    public void endInlineStage(Object future) {
        Activity activity = Activity.current(threads);
        if (activity != null
                && activity.innermost().role == Scope.Role.INLINE_STAGE
                && activity.innermost().future == future) {
            activity.leave(activity.depth());
        }
    }

    /** Begins the task that a pool has just refused, on the thread that submitted it. */
    public long beginRejected(Object task) {
        TaskKind kind = kinds.of(task);
        Activity activity = Activity.current(threads);
        if (kind == null || activity == null) {
            return 0;
        }
        HandOff handOff = activity.rejected;
        activity.rejected = null;
        return enter(
                activity,
                Scope.Role.EXECUTOR_TASK,
                task,
                kind,
                handOff != null && handOff.refersTo(task) ? handOff : null);
    }

    public void end(long token, @Nullable Throwable thrown) {
        Activity activity = Activity.current(threads);
        if (activity != null) {
            if (thrown != null && activity.depth() == token) {
                noteException(activity, thrown);
            }
            activity.leave(token);
        }
    }

    /** Says that this thread fetches and runs the executor's tasks from now on. */
    public void employ(Object executor) {
        Activity activity = Activity.current(threads);
        if (activity != null && (activity.employer == null || !activity.employer.refersTo(executor))) {
            submissions.nameAfter(executor, Thread.currentThread());
            activity.employer = submissions.poolOf(executor);
        }
    }

    public boolean isEmployed() {
        Activity activity = Activity.current(threads);
        return activity != null && activity.employer != null;
    }

    /** Begins a task of this thread's employer. Some libraries run tasks that nobody has submitted. */
    public long beginForEmployer(Object task, boolean submitted) {
        Activity activity = Activity.current(threads);
        Pool employer = activity == null ? null : activity.employer;
        return begin(task, employer == null ? HandOff.ANY_POOL : employer.id, submitted);
    }

    /** A worker's loop has fetched a task, which lasts until {@link #endFetched}. */
    public void beginFetched(Object task, @Nullable Object executor) {
        Activity activity = Activity.current(threads);
        if (activity != null) {
            if (activity.employer == null && executor != null) {
                employ(executor);
            }
            activity.fetchedTask = beginForEmployer(task, true);
        }
    }

    /** As {@link #beginFetched}, for the task that a worker was started with. */
    public void beginFirst(Object task, Object executor) {
        Activity activity = Activity.current(threads);
        int direct = HandOff.newWorkerOf(Pool.idOf(executor));
        if (activity != null && submissions.handOffs.find(task, direct) != null) {
            activity.fetchedTask = begin(task, direct, true);
        } else {
            beginFetched(task, executor);
        }
    }

    public void endFetched(@Nullable Throwable thrown) {
        Activity activity = Activity.current(threads);
        if (activity != null && activity.fetchedTask != 0) {
            long token = activity.fetchedTask;
            activity.fetchedTask = 0;
            end(token, thrown);
        }
    }

    /** A future keeps the exception of its task from the executor. */
    public void failed(Object future, Throwable exception) {
        Activity activity = Activity.current(threads);
        if (activity != null
                && (activity.innermost().future == future || kinds.wraps(activity.innermost().task, future))) {
            noteException(activity, exception);
        }
    }

    private long begin(Object task, int pool, boolean expectHandOff) {
        TaskKind kind = kinds.of(task);
        if (kind == null) {
            if (task instanceof Future) {
                // Cancelled, if it is not the JDK's own business.
                submissions.handOffs.take(task, pool);
            }
            return 0;
        }
        boolean onlyCounted = kind.throttle().isOn() && submissions.handOffs.isEmpty();
        HandOff handOff = onlyCounted ? null : submissions.handOffs.take(task, pool);
        if (handOff == null && !onlyCounted && kinds.of(task) == null) {
            // Cancelled just now.
            return 0;
        }
        if (handOff == null && expectHandOff && !kind.throttle().wasEverOn() && submissions.refusals.get() == 0) {
            threads.buffers().losses().drop(Losses.Cause.ARROW, 1);
        }
        Activity activity = Activity.current(threads);
        return activity == null ? 0 : enter(activity, Scope.Role.EXECUTOR_TASK, task, kind, handOff);
    }

    private long enter(Activity activity, Scope.Role role, Object task, TaskKind kind, @Nullable HandOff handOff) {
        PrivateField dependent = kinds.shapeOf(task).dependent;
        // A stage of two futures has an arrow from each.
        HandOff first = dependent == null ? null : dependencies.take(task, 0);
        HandOff second = first == null ? null : dependencies.take(task, 0);
        long now = System.nanoTime();
        long spareArrow = Recorder.NO_ARROW;
        int slice = Recorder.NO_SLICE;
        if (kind.throttle().isOn()) {
            kind.throttle().count(1);
        } else {
            spareArrow = dependent == null ? Recorder.NO_ARROW : activity.recorder.newArrow();
            Recorder event = activity.recorder.begin(category, kind.name(), now).arg(packageKey, kind.packageName());
            if (handOff != null) {
                event.arg(queueWaitKey, Math.max(0, now - handOff.value));
            }
            slice = event.arrowIn(arrowOf(handOff))
                    .arrowIn(arrowOf(first))
                    .arrowIn(arrowOf(second))
                    .arrowOut(spareArrow)
                    .open();
        }
        Scope scope = activity.enter(role, kind, slice);
        scope.task = task;
        scope.start = now;
        scope.future = dependent == null ? null : dependent.of(task);
        scope.spareArrow = spareArrow;
        return activity.depth();
    }

    private void noteException(Activity activity, Throwable exception) {
        activity.recorder
                .amend(activity.innermost().slice)
                .arg(exceptionKey, exception.getClass().getName())
                .commit();
    }

    private static long arrowOf(@Nullable HandOff handOff) {
        return handOff == null ? Recorder.NO_ARROW : handOff.arrow;
    }
}
