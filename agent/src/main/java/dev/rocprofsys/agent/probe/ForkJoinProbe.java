package dev.rocprofsys.agent.probe;

import static dev.rocprofsys.agent.weave.Operand.NOTHING;
import static dev.rocprofsys.agent.weave.Operand.THIS;
import static dev.rocprofsys.agent.weave.Operand.argument;

import dev.rocprofsys.agent.task.CodeName;
import dev.rocprofsys.agent.task.HandOffs;
import dev.rocprofsys.agent.task.TaskKind;
import dev.rocprofsys.agent.thread.Scopes;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Fork-join tasks: the regions that they open by entering a pool, their forks and their runs. */
public final class ForkJoinProbe extends Probe {
    private static final String TASK = "java/util/concurrent/ForkJoinTask.";
    private static final String POOL = "java/util/concurrent/ForkJoinPool.";

    private final Threads threads;
    private final ParallelRegions regions;
    private final HandOffs handOffs;
    private final Name category;
    private final Name packageKey;
    private final ClassValue<TaskKind> kinds;

    public ForkJoinProbe(Threads threads, ParallelRegions regions, HandOffs handOffs) {
        super("fork-join tasks", threads.buffers().losses());
        this.threads = threads;
        this.regions = regions;
        this.handOffs = handOffs;
        Names names = threads.buffers().names();
        category = names.of(Categories.OMPT);
        packageKey = names.of("package");
        kinds = new ClassValue<>() {
            @Override
            protected TaskKind computeValue(Class<?> type) {
                return TaskKind.of(names, CodeName.ofClass(type.getName()));
            }
        };
        Invoke invoke = new Invoke();
        around(TASK + "invoke(", THIS, NOTHING, invoke);
        around(TASK + "quietlyInvoke(", THIS, NOTHING, invoke);
        around(TASK + "invokeAll(", NOTHING, NOTHING, invoke);
        around(POOL + "invoke(", argument(0), THIS, invoke);
        Fork fork = new Fork();
        around(TASK + "fork(", THIS, NOTHING, fork);
        around(POOL + "externalSubmit(", argument(0), THIS, fork);
        if (Runtime.version().feature() >= 19) {
            around(POOL + "poolSubmit(", argument(1), THIS, fork);
        }
        around(TASK + "doExec(", THIS, NOTHING, new Run());
    }

    /** The JDK wraps a Runnable, a Callable or a future's stage in a ForkJoinTask. That is no parallel work. */
    private static boolean isAdapter(@Nullable Object task) {
        if (task == null || !CodeName.isJdk(task.getClass())) {
            return false;
        }
        String name = task.getClass().getName();
        return name.startsWith("java.util.concurrent.") && !name.startsWith("java.util.concurrent.ConcurrentHashMap");
    }

    /** Whether the call comes from a task of that same pool, and so is part of a region already. */
    private static boolean staysInRegion(ThreadState state, @Nullable ForkJoinPool pool) {
        return state.scopes().innermost().role == Scopes.Role.FORK_JOIN_TASK
                && (pool == null || pool == ForkJoinTask.getPool());
    }

    private TaskKind kindOf(Object task, Scopes.Scope scope) {
        return scope.kind != null && CodeName.isJdk(task.getClass()) ? scope.kind : kinds.get(task.getClass());
    }

    private abstract class Scoped extends ProbeHook {
        @Override
        public void exit(long token, Object task, Object pool, @Nullable Object result, @Nullable Throwable thrown) {
            regions.leave(token);
        }
    }

    /** A call that returns when its tasks are done. */
    private final class Invoke extends Scoped {
        @Override
        public long enter(@Nullable Object task, @Nullable Object pool) {
            ThreadState state = isAdapter(task) ? null : threads.current();
            return state == null || staysInRegion(state, (ForkJoinPool) pool) ? 0 : regions.enter((ForkJoinPool) pool);
        }
    }

    private final class Fork extends Scoped {
        @Override
        public long enter(@Nullable Object task, @Nullable Object pool) {
            ThreadState state = isAdapter(task) ? null : threads.current();
            if (state == null || task == null) {
                return 0;
            }
            long token = staysInRegion(state, (ForkJoinPool) pool) ? 0 : regions.enter((ForkJoinPool) pool);
            Scopes.Scope scope = state.scopes().innermost();
            if (state.recorder.records(category)) {
                handOffs.put(
                        task, new HandOffs.HandOff(task, state.recorder.fork(scope.forkSource), kindOf(task, scope)));
            }
            return token;
        }
    }

    private final class Run extends Scoped {
        @Override
        public long enter(Object task, Object unused) {
            ThreadState state = threads.current();
            if (state == null) {
                return 0;
            }
            if (isAdapter(task)) {
                return state.scopes().enter(Scopes.Role.SERIAL, null, Recorder.NO_SLICE, Recorder.NO_SLICE);
            }
            Scopes.Scope outer = state.scopes().innermost();
            HandOffs.HandOff handOff = handOffs.take(task);
            TaskKind kind = handOff != null ? handOff.kind : kindOf(task, outer);
            // A task that is cancelled, or complete already, is taken from its queue but not run.
            int slice = ((ForkJoinTask<?>) task).isDone()
                    ? Recorder.NO_SLICE
                    : state.recorder
                            .begin(category, kind.name())
                            .arg(packageKey, kind.packageName())
                            .arrowIn(handOff != null ? handOff.arrow : Recorder.NO_ARROW)
                            .forking()
                            .open();
            // A stream's root task is the JDK's detail. What it forks, the region has forked.
            boolean root = handOff == null && outer.role == Scopes.Role.REGION && CodeName.isJdk(task.getClass());
            return state.scopes().enter(Scopes.Role.FORK_JOIN_TASK, kind, slice, root ? outer.slice : slice);
        }
    }
}
