package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.JdkThreads;
import org.jspecify.annotations.Nullable;

/** What the watcher remembers of one thread. */
final class Watched {
    /** An attach has woven its hooks well within this time. */
    private static final long WEAVING_NANOS = 10_000_000_000L;

    final ThreadWaits waits;

    /** A carrier counts as waiting while it runs a virtual thread. */
    final boolean isCarrier;

    /** The slice of a hooked wait whose begin the watcher has written. */
    LateWaits.@Nullable Slice lasting;

    /** The wait without a hook that the thread was in at the last look. */
    UnhookedWaits.@Nullable Episode episode;

    /** Those of such waits that were seen only once. */
    @Nullable
    WaitSums sums;

    long lastSighting;

    /** When a hooked wait began that is idle time by its stack. A worker from before an attach has passed no other hook. */
    long idleSince;

    /** Until when the thread may enter a native call whose hook is not woven yet. 0 once it cannot be in one. */
    long earlierCallsUntil;

    /** When the thread's clocks were last read. */
    long lastReading;

    /** For a thread that is about to start, or is the calling one, or has run since before an attach. */
    Watched(ThreadWaits waits) {
        boolean adopted = waits.thread != Thread.currentThread() && waits.thread.isAlive();
        this.earlierCallsUntil = adopted && !JdkThreads.isVirtual(waits.thread) ? System.nanoTime() + WEAVING_NANOS : 0;
        this.waits = waits;
        this.isCarrier = JdkThreads.isCarrier(waits.thread);
    }
}
