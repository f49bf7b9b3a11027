package dev.rocprofsys.core.selection;

import dev.rocprofsys.core.event.Intervals;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When the selected regions were open. Threads record as usual, and the drain leaves out what began at other times. A
 * switch would come too late for roctx, whose ranges the drain learns of only afterwards.
 */
public final class SelectedRegions {
    private static final int REMEMBERED_INTERVALS = 1 << 17;

    private final Set<String> names;
    private final Intervals regions = new Intervals(REMEMBERED_INTERVALS);
    private final Intervals nativeRanges = new Intervals(REMEMBERED_INTERVALS);

    public SelectedRegions(List<String> names) {
        this.names = Set.copyOf(names);
    }

    public boolean selects(@Nullable String name) {
        return name != null && names.contains(name);
    }

    /** For roctx. The ranges are kept apart from the API's regions, since they are reported later. */
    public Intervals nativeRanges() {
        return nativeRanges;
    }

    /** A time that is too far back to tell counts as selected, so that nothing is lost. */
    public boolean include(long time) {
        return regions.include(time)
                || nativeRanges.include(time)
                || regions.haveForgotten(time)
                || nativeRanges.haveForgotten(time);
    }

    /** Replaces those of the API's entry points that open and close regions. */
    public void watch(Map<String, Object> apiCalls) {
        new RegionWatcher(this, regions).wrap(apiCalls);
    }

    /** The sink tells {@code whenNoneOpened} at its close if the program opened none of the regions. */
    public Sink filter(Sink next, Runnable whenNoneOpened) {
        return new Sink() {
            @Override
            public TrackSink open(Track track) {
                TrackSink all = next.open(track);
                return track.isDevice() ? all : new FilteredTrack(SelectedRegions.this, all);
            }

            @Override
            public void sample(StackSample sample) throws IOException {
                if (include(sample.time())) {
                    next.sample(sample);
                }
            }

            @Override
            public void describe(Map<String, String> facts) throws IOException {
                next.describe(facts);
            }

            @Override
            public void flush() throws IOException {
                next.flush();
            }

            @Override
            public void close() throws IOException {
                if (regions.isEmpty() && nativeRanges.isEmpty()) {
                    whenNoneOpened.run();
                }
                next.close();
            }
        };
    }
}
