package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.concurrent.CountedCompleter;
import org.jspecify.annotations.Nullable;

/**
 * Waits, and the arrows from what ends them. A waiter registers under the object that it waits for. Whoever is about
 * to release it gives each waiter an arrow, which the waiter ends on a {@code wake} instant.
 */
public final class Waits {
    /** The tag of a wait or a release that is not about one phase. */
    public static final int ANY_PHASE = -1;

    /**
     * A wait that ends sooner with no arrow has raced with its release, and has not really waited. On a busy machine,
     * that can still take several time slices.
     */
    private static final long BLOCKED_NANOS = 100_000_000;

    private static final int ARROWS_PER_EVENT = 256;

    /** One wait in progress. */
    static final class Waiter extends WeakTable.Entry {
        final int phase;
        final long start = System.nanoTime();
        int slice;
        boolean registered;
        volatile long arrow;
        volatile boolean released;

        Waiter(Object key, int phase) {
            super(key);
            this.phase = phase;
        }

        @Override
        boolean matches(int releasedPhase) {
            return releasedPhase == ANY_PHASE || releasedPhase == phase;
        }

        void release(long arrowFromReleaser) {
            arrow = arrowFromReleaser;
            released = true;
        }
    }

    final WeakTable<Waiter> waiters;
    final Name category;

    private final Threads threads;
    private final Names names;
    private final TaskKinds kinds;

    Waits(Threads threads, TaskKinds kinds, WeakTables tables) {
        this.threads = threads;
        this.names = threads.buffers().names();
        this.kinds = kinds;
        this.waiters = tables.create(10, 16);
        this.category = names.of(Categories.PTHREAD);
    }

    /** Begins a wait, unless it is the inside of another. Returns 1 if {@link #end} must follow. */
    public long begin(String name, Object key, int phase) {
        long token = beginUnregistered(name, key, phase);
        if (token != 0) {
            register(key);
        }
        return token;
    }

    /** As {@link #begin}, but not for the future of a throttled task. */
    public long beginForTask(String name, Object future) {
        TaskKind kind = kinds.of(future);
        return kind != null && kind.throttle().isOn() ? 0 : begin(name, future, ANY_PHASE);
    }

    /** Begins a wait that no release can end before {@link #register}. */
    public long beginUnregistered(String name, Object key, int phase) {
        Activity activity = Activity.current(threads);
        if (activity == null || activity.innermost().waiter != null || !activity.recorder.records(category)) {
            return 0;
        }
        Waiter waiter = new Waiter(key, phase);
        waiter.slice =
                activity.recorder.begin(category, names.of(name), waiter.start).open();
        activity.innermost().waiter = waiter;
        return 1;
    }

    /** Does nothing unless this thread has begun to wait for the key. */
    public void register(Object key) {
        Waiter waiter = currentWaiter();
        if (waiter != null && !waiter.registered && waiter.refersTo(key)) {
            waiter.registered = waiters.add(waiter);
        }
    }

    /** What this thread is waiting for, or null. */
    public @Nullable Object awaited() {
        Waiter waiter = currentWaiter();
        return waiter == null ? null : waiter.get();
    }

    /** Gives the wait in progress an arrow that was made ahead of the release. */
    public void supplyArrow(long arrow) {
        Waiter waiter = currentWaiter();
        if (waiter != null) {
            waiter.release(arrow);
        }
    }

    /** Ends the wait, which was not {@code satisfied} if it timed out or was interrupted. */
    public void end(boolean satisfied) {
        Activity activity = Activity.current(threads);
        Waiter waiter = activity == null ? null : activity.innermost().waiter;
        if (activity == null || waiter == null) {
            return;
        }
        boolean released = waiter.released;
        long now = System.nanoTime();
        activity.innermost().waiter = null;
        activity.innermost().nestedNanos +=
                activity.innermost().role == Scope.Role.FORK_JOIN_TASK ? now - waiter.start : 0;
        if (waiter.registered && !released) {
            waiters.remove(waiter);
        }
        if (satisfied && released && waiter.arrow != Recorder.NO_ARROW && activity.recorder.isOpen(waiter.slice)) {
            activity.recorder
                    .instant(category, names.of("wake"), now)
                    .arrowIn(waiter.arrow)
                    .commit();
        } else if (satisfied && !released && now - waiter.start > BLOCKED_NANOS) {
            threads.buffers().losses().drop(Losses.Cause.ARROW, 1);
        }
        activity.recorder.end(waiter.slice, now);
    }

    /** Releases the key's waiters from an instant of that name on this thread. */
    public void release(String name, Object key, int phase) {
        Activity activity = isAwaited(key, phase) ? Activity.current(threads) : null;
        if (activity != null) {
            releaseAll(activity.recorder, Recorder.NO_SLICE, name, key, phase, System.nanoTime());
        }
    }

    /** Releases a future's waiters. If it is that of the running task, they get their arrows from the task's end. */
    public void complete(String name, Object future) {
        complete(name, future, future);
    }

    /** A future is about to join a queue. Of several who wait at that, nobody knows which will get it. */
    public void offer(String name, Object queue, Object future) {
        Waiter first = waiters.take(queue, ANY_PHASE);
        if (first == null) {
            return;
        }
        if (waiters.find(queue, ANY_PHASE) == null && waiters.add(first)) {
            complete(name, queue, future);
        } else {
            first.release(Recorder.NO_ARROW);
            releaseWithoutArrows(queue);
        }
    }

    private void complete(String name, Object key, Object future) {
        Activity activity = isAwaited(key, ANY_PHASE) ? Activity.current(threads) : null;
        if (activity == null) {
            return;
        }
        Scope scope = activity.innermost();
        boolean completer = scope.role == Scope.Role.FORK_JOIN_TASK && future instanceof CountedCompleter;
        boolean own = completer || kinds.wraps(scope.task, future);
        if (own
                && activity.recorder.isInnermost(scope.slice)
                && scope.throttledRunsBefore == activity.throttledRuns()) {
            endAndRelease(activity.recorder, scope.slice, key, System.nanoTime());
        } else {
            releaseAll(activity.recorder, Recorder.NO_SLICE, name, key, ANY_PHASE, System.nanoTime());
        }
    }

    /** Ends a slice, with an arrow to each of the key's waiters. Perfetto needs that end to come before they wake. */
    public void endAndRelease(Recorder recorder, int slice, Object key, long time) {
        if (recorder.isOpen(slice)) {
            releaseAll(recorder, slice, "", key, ANY_PHASE, time);
            recorder.end(slice, time);
        } else {
            releaseWithoutArrows(key);
        }
    }

    private boolean isAwaited(Object key, int phase) {
        return !waiters.isEmpty() && waiters.find(key, phase) != null;
    }

    private void releaseWithoutArrows(Object key) {
        for (Waiter waiter = waiters.take(key, ANY_PHASE); waiter != null; waiter = waiters.take(key, ANY_PHASE)) {
            waiter.release(Recorder.NO_ARROW);
        }
    }

    private void releaseAll(Recorder recorder, int slice, String instantName, Object key, int phase, long time) {
        Waiter waiter = waiters.take(key, phase);
        while (waiter != null) {
            Recorder event = slice != Recorder.NO_SLICE
                    ? recorder.amend(slice)
                    : recorder.instant(category, names.of(instantName), time);
            for (int i = 0; i < ARROWS_PER_EVENT && waiter != null; i++) {
                long arrow = recorder.newArrow();
                event.arrowOut(arrow);
                waiter.release(arrow);
                waiter = waiters.take(key, phase);
            }
            event.commit();
        }
    }

    /** Whether this thread is a pool's worker between tasks. */
    public boolean isIdleWorker() {
        Activity activity = Activity.current(threads);
        return activity != null && activity.employer != null && activity.depth() == 0;
    }

    private @Nullable Waiter currentWaiter() {
        return threads.attachment() instanceof Activity activity ? activity.innermost().waiter : null;
    }
}
