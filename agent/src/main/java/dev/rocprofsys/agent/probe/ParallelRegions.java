package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.task.CodeName;
import dev.rocprofsys.agent.task.TaskKind;
import dev.rocprofsys.agent.thread.Scopes;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Opens and closes parallel regions, for the probes that see them start. */
public final class ParallelRegions {
    private final Threads threads;
    private final Names names;
    private final Name category;

    public ParallelRegions(Threads threads) {
        this.threads = threads;
        this.names = threads.buffers().names();
        this.category = names.of(Categories.OMPT);
    }

    /**
     * Opens a region, unless this call is only the inside of one. Returns a token for {@link #leave}, or 0.
     *
     * @param pool null for the one that a fork would go to
     */
    long enter(@Nullable ForkJoinPool pool) {
        ThreadState state = threads.current();
        if (state == null || state.scopes().innermost().role == Scopes.Role.REGION) {
            return 0;
        }
        int slice = Recorder.NO_SLICE;
        TaskKind kind = null;
        if (state.recorder.records(category)) {
            CodeName caller = CodeName.ofCaller();
            kind = TaskKind.of(names, caller);
            Name name = names.of("parallel " + caller.simpleName());
            long parallelism = parallelismOf(pool != null ? pool : ForkJoinTask.getPool());
            slice = state.recorder
                    .begin(category, name)
                    .arg(names.of("parallelism"), parallelism)
                    .arg(names.of("package"), kind.packageName())
                    .forking()
                    .open();
        }
        return state.scopes().enter(Scopes.Role.REGION, kind, slice, slice);
    }

    /** Leaves a region or a task. */
    void leave(long token) {
        ThreadState state = threads.current();
        if (state != null) {
            state.recorder.end(state.scopes().leave(token).slice);
        }
    }

    private static int parallelismOf(@Nullable ForkJoinPool pool) {
        return pool != null ? pool.getParallelism() : ForkJoinPool.getCommonPoolParallelism();
    }
}
