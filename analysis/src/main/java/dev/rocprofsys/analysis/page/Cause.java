package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import org.jspecify.annotations.Nullable;

/** What a thread's time goes into, as the page colours it. */
enum Cause {
    RUNNING,
    READY,
    LOCK,
    THREAD,
    IO,
    SLEEP,
    POLLING,
    GC,
    UNEXPLAINED,
    IDLE,
    /** Only in a waterfall: a task that waits for a thread to run it. */
    QUEUED;

    static Cause of(State state, @Nullable WaitSite site) {
        WaitKind kind = site == null ? null : site.kind();
        return switch (state) {
            case RUNNING -> RUNNING;
            case READY -> READY;
            case PAUSED -> GC;
            case IDLE, PACED -> IDLE;
            case POLLING -> POLLING;
            // A wait that never ended, as in a deadlock, has no arrow, but its kind still says what it is for.
            case UNEXPLAINED ->
                kind != null && (kind.isForLock() || kind.isForCompletion()) ? ofWait(kind) : UNEXPLAINED;
            case WAITING, CONTENDED -> kind == null ? THREAD : ofWait(kind);
            // With no site, the row is that of a child process or a device, whose work the graph counts as a delay.
            case BLOCKED -> site == null ? RUNNING : site.isSleep() ? SLEEP : IO;
        };
    }

    private static Cause ofWait(WaitKind kind) {
        return kind.isForLock() || kind == WaitKind.SEMAPHORE ? LOCK : THREAD;
    }
}
