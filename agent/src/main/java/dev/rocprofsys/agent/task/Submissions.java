package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The submitting side of executors: a {@code submit} instant, and a hand-off for the run to find. */
public final class Submissions {
    final WeakTable<HandOff> handOffs;

    /** Hand-offs that found no room. Their arrows are counted as missing already. */
    final AtomicLong refusals = new AtomicLong();

    private final Threads threads;
    private final Names names;
    private final TaskKinds kinds;
    private final WeakTable<Pool> pools;
    private final Name category;
    private final Name submit;
    private final Name poolKey;

    Submissions(Threads threads, TaskKinds kinds, WeakTables tables) {
        this.threads = threads;
        this.names = threads.buffers().names();
        this.kinds = kinds;
        this.handOffs = tables.create(14, 4);
        this.pools = tables.create(8, 64);
        this.category = names.of(Categories.TASK);
        this.submit = names.of("submit");
        this.poolKey = names.of("pool");
    }

    /** Returns 1 if {@link #finish} must follow. The task starts to queue after {@code delayNanos}. */
    public long start(Object task, Object executor, long delayNanos) {
        TaskKind kind = kinds.of(task);
        Activity activity = kind == null || kind.throttle().isOn() ? null : Activity.current(threads);
        if (activity == null) {
            return 0;
        }
        // Also while paused, so that the runs of a task that is queued many times stay in step with its submissions.
        long arrow = activity.recorder.records(category) ? activity.recorder.newArrow() : Recorder.NO_ARROW;
        Pool pool = poolOf(executor);
        long now = System.nanoTime();
        HandOff handOff = new HandOff(task, arrow, now + delayNanos, pool.id, null);
        activity.submitting = handOff;
        activity.submitTime = now;
        Name name = pool.name;
        if (name != null) {
            writeInstant(activity, name);
        } else {
            activity.unnamedPool = pool;
        }
        if (!handOffs.add(handOff)) {
            threads.buffers().losses().drop(Losses.Cause.ARROW, 1);
            refusals.incrementAndGet();
        }
        return 1;
    }

    public void finish(boolean accepted) {
        Activity activity = Activity.current(threads);
        if (activity != null) {
            writeDelayedInstant(activity, null);
            if (!accepted && activity.submitting != null) {
                takeBack(activity.submitting);
            }
            activity.submitting = null;
        }
    }

    /** Says whether the task that is being submitted goes straight to a new worker, ahead of those that are queued. */
    public void passQueue(Object task, boolean direct) {
        Activity activity = Activity.current(threads);
        if (activity != null && activity.submitting != null && activity.submitting.refersTo(task)) {
            activity.submitting.direct = direct;
        }
    }

    /** The pool refuses the task that is being submitted, and will ask its policy what to do. */
    public void reject(Object task) {
        Activity activity = Activity.current(threads);
        if (activity != null) {
            HandOff handOff = activity.submitting;
            activity.rejected = handOff != null && handOff.refersTo(task) ? takeBack(handOff) : null;
            finish(true);
        }
    }

    /** The task has left its queue without running. */
    public void withdraw(Object task, @Nullable Object executor) {
        Activity activity = Activity.current(threads);
        HandOff own = activity == null ? null : activity.submitting;
        if (own != null && own.refersTo(task)) {
            finish(false);
        } else {
            handOffs.take(task, Pool.idOf(executor));
        }
    }

    /** Comes before the events of a thread's start. Inside a submission, that thread tells the pool's name. */
    public void starting(ThreadState starter, Thread thread) {
        if (starter.attachment instanceof Activity activity) {
            writeDelayedInstant(activity, thread);
        }
    }

    /** Names a pool after its thread, unless it has a name. */
    public void nameAfter(Object executor, Thread worker) {
        Pool pool = poolOf(executor);
        if (pool.name == null) {
            pool.nameAfter(worker, names);
        }
    }

    Pool poolOf(Object executor) {
        Pool pool = pools.find(executor, 0);
        if (pool == null) {
            pool = new Pool(executor, names);
            pools.add(pool);
        }
        return pool;
    }

    /** A run of the same object may have taken this hand-off, and left its own, which would mislead all later runs. */
    private @Nullable HandOff takeBack(HandOff own) {
        Object task = own.get();
        return handOffs.remove(own) || task == null ? own : handOffs.take(task, own.pool);
    }

    private void writeDelayedInstant(Activity activity, @Nullable Thread worker) {
        Pool pool = activity.unnamedPool;
        if (pool != null) {
            activity.unnamedPool = null;
            if (worker != null && pool.name == null) {
                pool.nameAfter(worker, names);
            }
            Name name = pool.name;
            writeInstant(activity, name != null ? name : pool.className(names));
        }
    }

    private void writeInstant(Activity activity, Name pool) {
        if (activity.submitting != null) {
            activity.recorder
                    .instant(category, submit, activity.submitTime)
                    .arg(poolKey, pool)
                    .arrowOut(activity.submitting.arrow)
                    .commit();
        }
    }
}
