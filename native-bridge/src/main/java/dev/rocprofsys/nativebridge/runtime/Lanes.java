package dev.rocprofsys.nativebridge.runtime;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Track;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A track whose slices may overlap, and come from any thread in any order. Each goes to the first lane it fits in. */
public final class Lanes {
    private static final int MAX_LANES = 256;
    private static final long CLAIMED = Long.MAX_VALUE;

    /** Belongs to whoever claimed it, until it is released. */
    public static final class Lane {
        public final Recorder recorder;
        private final AtomicLong freeFrom = new AtomicLong(CLAIMED);

        private Lane(Recorder recorder) {
            this.recorder = recorder;
        }

        /** Ends the lane's slice, and frees the lane for those that begin at that time or later. */
        public void release(long time) {
            recorder.endAllBut(0, time);
            freeFrom.set(time);
        }
    }

    private final Buffers buffers;
    private final String track;
    private final AtomicReferenceArray<@Nullable Lane> lanes = new AtomicReferenceArray<>(MAX_LANES);

    Lanes(Buffers buffers, String track) {
        this.buffers = buffers;
        this.track = track;
    }

    /** Returns a lane for a slice that begins at {@code time}, or null after counting the slice as lost. */
    public @Nullable Lane claim(long time) {
        for (int i = 0; i < MAX_LANES; i++) {
            Lane lane = lanes.get(i);
            if (lane == null) {
                return add(i);
            }
            long freeFrom = lane.freeFrom.get();
            if (freeFrom <= time && lane.freeFrom.compareAndSet(freeFrom, CLAIMED)) {
                return lane;
            }
        }
        buffers.losses().drop(Losses.Cause.DEPTH, 1);
        return null;
    }

    /** Gives the lanes' memory back. None may be claimed, now or later. */
    public void finish() {
        for (int i = 0; i < MAX_LANES; i++) {
            Lane lane = lanes.get(i);
            if (lane != null) {
                lane.recorder.finish();
            }
        }
    }

    private @Nullable Lane add(int firstEmpty) {
        Recorder recorder = buffers.newRecorder(Track.named(track));
        if (recorder == null) {
            return null;
        }
        Lane lane = new Lane(recorder);
        for (int i = firstEmpty; i < MAX_LANES; i++) {
            if (lanes.compareAndSet(i, null, lane)) {
                return lane;
            }
        }
        recorder.finish();
        buffers.losses().drop(Losses.Cause.DEPTH, 1);
        return null;
    }
}
