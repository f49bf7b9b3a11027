package dev.rocprofsys.nativebridge.ompt;

import com.sun.jna.Callback;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Decodes the events of omp-tools.h. Once warm they allocate nothing: the library that causes them may have pinned a
 * Java array, and so be holding up the garbage collector.
 */
final class OmptEvents {
    private static final int SCOPE_BEGIN = 1;
    private static final int SCOPE_END = 2;
    private static final int INITIAL_TASK = 1;

    /** By ompt_work_t. From 10 on, the values tell a loop's schedule. */
    private static final List<String> WORK = names(
            "ompt_work_",
            "other loop sections single_executor single_other workshare distribute taskloop scope other loop loop loop loop");

    /** By ompt_sync_region_t. */
    private static final List<String> SYNC = names(
            "ompt_sync_region_",
            "other barrier barrier_implicit barrier_explicit barrier_implementation taskwait taskgroup reduction"
                    + " barrier_implicit barrier_implicit barrier_teams");

    public interface ParallelBegin extends Callback {
        void invoke(long task, long frame, long parallel, int requestedParallelism, int flags, long code);
    }

    public interface ParallelEnd extends Callback {
        void invoke(long parallel, long task, int flags, long code);
    }

    public interface ImplicitTask extends Callback {
        void invoke(int endpoint, long parallel, long task, int teamSize, int index, int flags);
    }

    public interface Work extends Callback {
        void invoke(int kind, int endpoint, long parallel, long task, long count, long code);
    }

    public interface SyncRegion extends Callback {
        void invoke(int kind, int endpoint, long parallel, long task, long code);
    }

    private final Tracer tracer;
    private final Teams teams = new Teams();
    private final ThreadLocal<OmpThread> threads;

    OmptEvents(Tracer tracer, Timeline timeline) {
        this.tracer = tracer;
        this.threads = ThreadLocal.withInitial(() -> new OmpThread(timeline));
    }

    /** By ompt_callbacks_t. */
    Map<Integer, Callback> callbacks() {
        return Map.of(
                3, (ParallelBegin) this::parallelBegin,
                4, (ParallelEnd) this::parallelEnd,
                7, (ImplicitTask) this::implicitTask,
                20, (Work) this::work,
                23, (SyncRegion) this::syncRegion);
    }

    private void parallelBegin(long task, long frame, long parallel, int parallelism, int flags, long code) {
        try {
            RawMemory.put(parallel, Teams.NONE);
            if (tracer.isActive()) {
                Team team = teams.claim();
                threads.get().beginParallel(team, parallelism, code);
                RawMemory.put(parallel, team.id);
            }
        } catch (Throwable fault) {
            tracer.handle(fault);
        }
    }

    private void parallelEnd(long parallel, long task, int flags, long code) {
        try {
            threads.get().endParallel();
        } catch (Throwable fault) {
            tracer.handle(fault);
        }
    }

    private void implicitTask(int endpoint, long parallel, long task, int teamSize, int index, int flags) {
        try {
            if ((flags & INITIAL_TASK) != 0) {
                return;
            }
            if (endpoint == SCOPE_BEGIN) {
                long team = parallel == 0 ? Teams.NONE : RawMemory.longAt(parallel);
                threads.get().beginTask(teams.withId(team), teamSize, index);
            } else if (index == 0) {
                threads.get().endPrimaryTask();
            }
        } catch (Throwable fault) {
            tracer.handle(fault);
        }
    }

    private void work(int kind, int endpoint, long parallel, long task, long count, long code) {
        try {
            if (endpoint == SCOPE_END) {
                threads.get().end(nameOf(WORK, kind));
            } else if (endpoint == SCOPE_BEGIN && tracer.isActive()) {
                threads.get().beginWork(nameOf(WORK, kind), count);
            }
        } catch (Throwable fault) {
            tracer.handle(fault);
        }
    }

    private void syncRegion(int kind, int endpoint, long parallel, long task, long code) {
        try {
            // The barrier that closes a region names no region at its end. It ends with the implicit task.
            if (endpoint == SCOPE_END && parallel != 0) {
                threads.get().end(nameOf(SYNC, kind));
            } else if (endpoint == SCOPE_BEGIN && tracer.isActive()) {
                threads.get().beginSync(nameOf(SYNC, kind));
            }
        } catch (Throwable fault) {
            tracer.handle(fault);
        }
    }

    private static String nameOf(List<String> names, int kind) {
        return names.get(kind > 0 && kind < names.size() ? kind : 0);
    }

    private static List<String> names(String prefix, String kinds) {
        return Arrays.stream(kinds.split(" ")).map(prefix::concat).toList();
    }
}
