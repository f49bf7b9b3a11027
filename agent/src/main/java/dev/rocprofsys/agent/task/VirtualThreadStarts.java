package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;

/** Carries the arrow from a virtual thread's start to its first run, before which it costs no buffer. */
public final class VirtualThreadStarts {
    private final WeakTable<HandOff> handOffs;
    private final Losses losses;

    VirtualThreadStarts(WeakTable<HandOff> handOffs, Losses losses) {
        this.handOffs = handOffs;
        this.losses = losses;
    }

    public void started(Thread thread, long arrow, long parentTid) {
        if (!handOffs.add(new HandOff(thread, arrow, parentTid, HandOff.ANY_POOL, null))) {
            losses.drop(Losses.Cause.ARROW, 1);
        }
    }

    /** Adds what is known of the thread's start to the begin of its life. */
    public Recorder annotate(Thread thread, Recorder life, Name parentKey) {
        HandOff start = handOffs.take(thread, HandOff.ANY_POOL);
        return start == null ? life : life.arrowIn(start.arrow).arg(parentKey, start.value);
    }
}
