package dev.rocprofsys.analysis.graph;

/** What a thread's time goes into. Only {@link #RUNNING} is work. */
public enum State {
    RUNNING,
    /** Ready to run, but without a core. */
    READY,
    /** Stopped by the garbage collector. */
    PAUSED,
    /** A pool's thread that has no task. */
    IDLE,
    /** Waiting for a known thread, child process or device to get somewhere. */
    WAITING,
    /** In waits for other threads that were only summed, so that the graph knows their length but has no edge. */
    CONTENDED,
    /** Sleeping, or waiting for a disk or for a peer's answer, as a part of the program's own work. */
    BLOCKED,
    /** Waiting for load to arrive, from a timer or from outside. That is no fault of the program. */
    PACED,
    /** Spinning or polling, for a thread that the trace does not name. */
    POLLING,
    /** Not running, for a reason that the trace does not show. */
    UNEXPLAINED;

    /** Whether the time tells nothing about how fast the program could go. */
    public boolean isOpenEnded() {
        return this == PACED || this == POLLING || this == UNEXPLAINED;
    }
}
