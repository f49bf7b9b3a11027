package dev.rocprofsys.nativebridge.runtime;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A row whose slices may overlap. Each goes to the first lane that it fits in. For the drain thread only. */
public final class Lanes {
    private static final int MAX_LANES = 256;
    private static final long BUSY = Long.MAX_VALUE;

    /** One track of the row. */
    public static final class Lane {
        private final TrackSink sink;
        private long freeFrom = Long.MIN_VALUE;
        private long lastTime = Long.MIN_VALUE;

        private Lane(TrackSink sink) {
            this.sink = sink;
        }

        /** Ends the slice that {@link Lanes#begin} put here. */
        public void end(long time) throws IOException {
            sink.end(advanceTo(time));
            freeFrom = time;
        }

        /** A sink wants times that strictly increase. */
        private long advanceTo(long time) {
            lastTime = Math.max(time, lastTime + 1);
            return lastTime;
        }
    }

    private final Sink sink;
    private final Losses losses;
    private final Supplier<Track> newTrack;
    private final List<Lane> lanes = new ArrayList<>();

    /** Each lane needs a track of its own. Perfetto draws those of one name as one row. */
    public Lanes(Sink sink, Losses losses, Supplier<Track> newTrack) {
        this.sink = sink;
        this.losses = losses;
        this.newTrack = newTrack;
    }

    public void draw(long begin, long end, Name category, Name name, @Nullable Details details) throws IOException {
        Lane lane = freeAt(begin);
        if (lane != null) {
            lane.sink.leaf(lane.advanceTo(begin), lane.advanceTo(end), category, name, details);
            lane.freeFrom = end;
        }
    }

    /** Begins a slice whose end is not known yet. Returns null after counting the slice as lost. */
    public @Nullable Lane begin(long time, Name category, Name name) throws IOException {
        Lane lane = freeAt(time);
        if (lane != null) {
            lane.sink.begin(lane.advanceTo(time), category, name, null);
            lane.freeFrom = BUSY;
        }
        return lane;
    }

    /** All slices must have ended. */
    public void close() {
        lanes.forEach(lane -> lane.sink.close());
        lanes.clear();
    }

    private @Nullable Lane freeAt(long time) {
        for (Lane lane : lanes) {
            if (lane.freeFrom <= time) {
                return lane;
            }
        }
        if (lanes.size() == MAX_LANES) {
            losses.drop(Losses.Cause.DEPTH, 1);
            return null;
        }
        Lane lane = new Lane(sink.open(newTrack.get()));
        lanes.add(lane);
        return lane;
    }
}
