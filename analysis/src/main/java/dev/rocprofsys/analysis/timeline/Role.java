package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TrackEvent;

/** What a slice means, which its category and the agent's vocabulary of names tell. */
public enum Role {
    PROGRAM,
    /** The whole life of a platform or virtual thread. */
    LIFE,
    /** A region of the API, a traced method, or anything that another tool recorded. */
    CODE,
    /** The start of a thread or a process. */
    SPAWN,
    TASK,
    PARALLEL_REGION,
    FORKED_TASK,
    WAIT,
    CHILD_PROCESS,
    GC_PAUSE,
    JVM_EVENT,
    MPI_CALL,
    GPU_CALL,
    GPU_WORK,
    /** A job or a stage. */
    SPARK_STAGE,
    SPARK_TASK,
    /** An HTTP request from its arrival to its answer, on a row of its own. */
    REQUEST,
    // The instants. Only those with an arrow are kept.
    SUBMIT,
    WAKE,
    TAKE_OVER,
    MARK;

    public boolean isInstant() {
        return compareTo(SUBMIT) >= 0;
    }

    public boolean isTask() {
        return this == TASK || this == FORKED_TASK || this == SPARK_TASK;
    }

    static Role ofInstant(String name) {
        return switch (name) {
            case EventNames.SUBMIT -> SUBMIT;
            case EventNames.WAKE -> WAKE;
            case EventNames.TAKE_OVER -> TAKE_OVER;
            default -> MARK;
        };
    }

    static Role ofSlice(TrackEvent begin, Track track) {
        String name = begin.name();
        return switch (begin.category()) {
            case Categories.HOST -> track.process().isProgram(name) ? PROGRAM : CODE;
            case Categories.PTHREAD -> ofThreading(name);
            case Categories.TASK -> name.startsWith(EventNames.TASK_PREFIX) ? TASK : CODE;
            case Categories.OMPT -> ofParallel(name);
            case Categories.FORK -> name.startsWith(EventNames.PROCESS_PREFIX) ? CHILD_PROCESS : SPAWN;
            case Categories.HTTP -> track.name().equals(EventNames.REQUESTS_TRACK) ? REQUEST : CODE;
            case Categories.JVM -> ofJvm(begin);
            case Categories.OPENCL, Categories.ROCM_HIP_API, Categories.ROCM_RCCL_API ->
                track.isThread() ? GPU_CALL : GPU_WORK;
            case Categories.ROCM_KERNEL_DISPATCH, Categories.ROCM_MEMORY_COPY -> GPU_WORK;
            case "mpi" -> MPI_CALL;
            case "spark" -> name.startsWith(EventNames.TASK_PREFIX) ? SPARK_TASK : SPARK_STAGE;
            default -> CODE;
        };
    }

    private static Role ofThreading(String name) {
        return switch (name) {
            case EventNames.THREAD_LIFE, EventNames.VIRTUAL_THREAD_LIFE -> LIFE;
            case EventNames.THREAD_START -> SPAWN;
            default -> WAIT;
        };
    }

    private static Role ofJvm(TrackEvent begin) {
        if (WaitKind.labelled(begin.text(Keys.KIND)) != null) {
            return WAIT;
        }
        return begin.name().startsWith(EventNames.GC_PREFIX) ? GC_PAUSE : JVM_EVENT;
    }

    private static Role ofParallel(String name) {
        if (name.startsWith(EventNames.PARALLEL_PREFIX) || name.equals("ompt_parallel")) {
            return PARALLEL_REGION;
        } else if (name.startsWith(EventNames.TASK_PREFIX) || name.equals("ompt_implicit_task")) {
            return FORKED_TASK;
        }
        return name.startsWith("ompt_sync_region") ? WAIT : CODE;
    }
}
