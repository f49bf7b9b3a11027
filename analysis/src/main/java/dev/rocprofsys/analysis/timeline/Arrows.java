package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.LongIntMap;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.perfetto.read.TrackEvent;

/** Joins the two ends of each arrow, whichever is read first. Only ends that still lack the other are looked up. */
final class Arrows {
    /** By id, a slice's number plus one. It is negative if the arrow terminates there. */
    private LongIntMap unmatched = new LongIntMap();

    private final Longs pairs = new Longs();

    void add(int slice, TrackEvent event) {
        if (event.flows().isEmpty() && event.terminatingFlows().isEmpty()) {
            return;
        }
        for (long id : event.terminatingFlows()) {
            int other = unmatched.get(id);
            if (other > 0) {
                pairs.add(Longs.pair(other - 1, slice));
                unmatched.remove(id);
            } else {
                unmatched.put(id, -1 - slice);
            }
        }
        for (long id : event.flows()) {
            int other = unmatched.get(id);
            if (other < 0) {
                pairs.add(Longs.pair(slice, -1 - other));
                unmatched.remove(id);
            } else {
                if (other > 0) {
                    // Other tools chain slices by one id, and need never terminate it.
                    pairs.add(Longs.pair(other - 1, slice));
                }
                unmatched.put(id, slice + 1);
            }
        }
    }

    void forgetUnmatched() {
        unmatched = new LongIntMap();
    }

    /** The order lists the draft's numbers by their final ones. */
    void link(Slices slices, Longs order) {
        Longs renumbered = Longs.zeros(order.size());
        for (int slice = 0; slice < order.size() && pairs.size() > 0; slice++) {
            renumbered.set((int) order.get(slice), slice);
        }
        for (int i = 0; i < pairs.size(); i++) {
            int from = (int) renumbered.get(Longs.high(pairs.get(i)));
            int to = (int) renumbered.get(Longs.low(pairs.get(i)));
            // Clocks that disagree can turn an arrow round. No path may follow that one.
            if (slices.start(from) <= slices.start(to)) {
                slices.link(from, to);
            }
        }
        pairs.clear();
    }
}
