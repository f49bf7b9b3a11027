package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.BadTrace.require;
import static dev.rocprofsys.perfetto.testing.Protos.TrackEvent.Type.TYPE_SLICE_BEGIN;
import static dev.rocprofsys.perfetto.testing.Protos.TrackEvent.Type.TYPE_SLICE_END;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replays events in time order, as Perfetto does, to nest slices and join them by arrows. */
final class Timeline {
    private static final int MAX_DEPTH = 512;

    private final List<Slice> slices = new ArrayList<>();
    private final Map<Track, Slice> innermostOpen = new HashMap<>();
    private final Map<Long, Slice> flowTails = new HashMap<>();

    private Timeline() {}

    static List<Slice> slices(List<Event> events, boolean mayStayOpen) {
        Timeline timeline = new Timeline();
        // The sort is stable: events of one nanosecond keep the order of the file.
        events.stream().sorted(Comparator.comparingLong(Event::time)).forEachOrdered(timeline::replay);
        timeline.innermostOpen.values().forEach(open -> require(mayStayOpen || open == null, "%s never ends", open));
        return timeline.slices;
    }

    private void replay(Event event) {
        Slice slice = event.type() == TYPE_SLICE_END ? end(event) : begin(event);
        event.flows().forEach(id -> join(flowTails.put(id, slice), slice));
        event.terminatingFlows().forEach(id -> join(flowTails.remove(id), slice));
    }

    private Slice begin(Event event) {
        Slice slice = new Slice(event, innermostOpen.get(event.track()));
        require(!slice.name().isEmpty(), "a slice on %s has no name", event.track());
        require(slice.depth() < MAX_DEPTH, "%s is nested too deep", slice);
        slices.add(slice);
        if (event.type() == TYPE_SLICE_BEGIN) {
            innermostOpen.put(event.track(), slice);
        } else {
            slice.close(event);
        }
        return slice;
    }

    private Slice end(Event event) {
        Slice slice = innermostOpen.get(event.track());
        require(slice != null, "an end without a begin on %s", event.track());
        require(
                (event.name().isEmpty() || event.name().equals(slice.name()))
                        && (event.category().isEmpty() || event.category().equals(slice.category())),
                "the end of %s has another name or category",
                slice);
        slice.close(event);
        innermostOpen.put(event.track(), slice.parent());
        return slice;
    }

    /** Perfetto draws an arrow from the slice that began earlier, whichever was meant as the sender. */
    private static void join(Slice tail, Slice head) {
        if (tail == null) {
            return;
        }
        if (tail.start() <= head.start()) {
            tail.pointTo(head);
        } else {
            head.pointTo(tail);
        }
    }
}
