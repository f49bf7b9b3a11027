package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.core.event.Categories;

/** What a slice means, which its category and name tell. */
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
    LOCK_WAIT,
    CHILD_PROCESS,
    GC_PAUSE,
    JVM_EVENT,
    MPI_CALL,
    GPU_CALL,
    GPU_WORK,
    /** A job or a stage. */
    SPARK_STAGE,
    SPARK_TASK,

    // The instants. Only those with an arrow are kept.
    SUBMIT,
    WAKE,
    TAKE_OVER,
    MARK;

    public boolean isWait() {
        return this == WAIT || this == LOCK_WAIT;
    }

    public boolean isInstant() {
        return compareTo(SUBMIT) >= 0;
    }

    public boolean isTask() {
        return this == TASK || this == FORKED_TASK || this == SPARK_TASK;
    }

    static Role ofInstant(String name) {
        return switch (name) {
            case "submit" -> SUBMIT;
            case "wake" -> WAKE;
            case "takeOver" -> TAKE_OVER;
            default -> MARK;
        };
    }

    static Role ofSlice(String category, String name, Track track) {
        return switch (category) {
            case Categories.HOST -> track.process().isProgram(name) ? PROGRAM : CODE;
            case Categories.PTHREAD -> ofThreading(name);
            case Categories.TASK -> name.startsWith("task ") ? TASK : CODE;
            case Categories.OMPT -> ofParallel(name);
            case Categories.FORK -> name.startsWith("process ") ? CHILD_PROCESS : SPAWN;
            case Categories.JVM -> name.startsWith("GC ") ? GC_PAUSE : JVM_EVENT;
            case Categories.OPENCL, Categories.ROCM_HIP_API -> track.isThread() ? GPU_CALL : GPU_WORK;
            case Categories.ROCM_KERNEL_DISPATCH, Categories.ROCM_MEMORY_COPY -> GPU_WORK;
            case "mpi" -> MPI_CALL;
            case "spark" -> name.startsWith("task ") ? SPARK_TASK : SPARK_STAGE;
            default -> CODE;
        };
    }

    private static Role ofThreading(String name) {
        return switch (name) {
            case "Thread.run", "VirtualThread.run" -> LIFE;
            case "Thread.start" -> SPAWN;
            default -> name.equals("synchronized") || name.contains("Lock") ? LOCK_WAIT : WAIT;
        };
    }

    private static Role ofParallel(String name) {
        if (name.startsWith("parallel ") || name.equals("ompt_parallel")) {
            return PARALLEL_REGION;
        } else if (name.startsWith("task ") || name.equals("ompt_implicit_task")) {
            return FORKED_TASK;
        }
        return name.startsWith("ompt_sync_region") ? WAIT : CODE;
    }
}
