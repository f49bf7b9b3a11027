package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.internals.JdkThreads;
import org.jspecify.annotations.Nullable;

/** What the watcher remembers of one thread. */
final class Watched {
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

    /** When the thread's clocks were last read. */
    long lastReading;

    Watched(ThreadWaits waits) {
        this.waits = waits;
        this.isCarrier = JdkThreads.isCarrier(waits.thread);
    }
}
