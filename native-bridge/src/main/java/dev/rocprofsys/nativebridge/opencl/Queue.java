package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.nativebridge.runtime.Lanes;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The track of one command queue. Only the collector touches it. */
final class Queue {
    final ArrayDeque<Command> pending = new ArrayDeque<>();

    private final Timeline timeline;
    private final String track;
    private final DeviceClock clock = new DeviceClock();
    private @Nullable Lanes lanes;
    private long lastEndOnDevice;
    private long lastEnd = Long.MIN_VALUE;

    Queue(Timeline timeline, String track) {
        this.timeline = timeline;
        this.track = track;
    }

    /** Draws a command that has completed. */
    void draw(Command command) {
        long queued = Cl.timeOf(command.event(), Cl.PROFILING_COMMAND_QUEUED);
        long start = Cl.timeOf(command.event(), Cl.PROFILING_COMMAND_START);
        long stop = Cl.timeOf(command.event(), Cl.PROFILING_COMMAND_END);
        if (start == 0 || stop < start) {
            timeline.losses().drop(Losses.Cause.UNTIMED, 1);
            return;
        }
        // The nanosecond keeps the arrow's head after its tail.
        long offset = clock.offset(command.calledAt() + 1, queued == 0 || queued > start ? start : queued);
        // Work that followed other work must not overlap it just because the offset has moved.
        long begin = start >= lastEndOnDevice ? Math.max(start + offset, lastEnd) : start + offset;
        long end = Math.max(begin, stop + offset);
        lastEndOnDevice = stop;
        lastEnd = end;
        if (lanes == null) {
            lanes = timeline.lanes(track);
        }
        Lanes.Lane lane = lanes.claim(begin);
        if (lane != null) {
            lane.recorder
                    .begin(timeline.name(Categories.OPENCL), command.name(), begin)
                    .arrowIn(command.arrow());
            command.addSizes(lane.recorder, timeline);
            lane.recorder.open();
            lane.release(end);
        }
    }

    /** Frees the track's buffers until they are needed again, and tells whether it did. */
    boolean restIfIdleSince(long time) {
        if (!pending.isEmpty() || lastEnd > time) {
            return false;
        }
        if (lanes != null) {
            lanes.finish();
            lanes = null;
        }
        return true;
    }
}
