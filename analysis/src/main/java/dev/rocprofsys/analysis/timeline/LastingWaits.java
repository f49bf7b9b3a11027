package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The agent's watcher writes the begin of a wait that lasts, so in the file it may come after its own end, or that end
 * after the ends of the slices around it. The ends on such a track are paired anew, by their times.
 */
final class LastingWaits {
    private record End(Track track, long time) {}

    private final SliceDraft draft;
    private final Set<Track> tracks = new HashSet<>();
    /** The flags of the ends of waits that went to another slice. */
    private final Map<End, Long> strayFlags = new HashMap<>();

    LastingWaits(SliceDraft draft) {
        this.draft = draft;
    }

    void add(Track track) {
        tracks.add(track);
    }

    /** Takes an end that was paired with a slice that is no wait. */
    void keep(Track track, TrackEvent end) {
        long flags = Wait.pack(0, 0, end) & (Wait.TIMED_OUT | Wait.UNFINISHED);
        if (flags != 0) {
            strayFlags.put(new End(track, end.time()), flags);
        }
    }

    /** The order has each track's slices by their starts. */
    void pairAnew(Longs order) {
        for (Track track : tracks) {
            Longs slices = new Longs();
            IntStream.range(track.first, track.limit)
                    .map(index -> (int) order.get(index))
                    .filter(slice -> draft.ends.get(slice) > draft.starts.get(slice))
                    .forEach(slices::add);
            Longs ends = new Longs();
            IndexSort.sorted(slices.stream().mapToInt(slice -> (int) slice), draft.ends::get).stream()
                    .forEach(slice -> ends.add(draft.ends.get((int) slice)));
            Longs open = new Longs();
            for (int begun = 0, ended = 0; ended < ends.size(); ) {
                if (begun < slices.size() && draft.starts.get((int) slices.get(begun)) < ends.get(ended)) {
                    open.add(slices.get(begun++));
                } else {
                    end(track, (int) open.get(open.size() - 1), ends.get(ended++));
                    open.removeLast();
                }
            }
        }
    }

    private void end(Track track, int slice, long time) {
        if (draft.ends.get(slice) != time && draft.labelOf(slice).role() == Role.WAIT) {
            draft.numbers.set(slice, draft.numbers.get(slice) | strayFlags.getOrDefault(new End(track, time), 0L));
        }
        draft.ends.set(slice, time);
    }
}
