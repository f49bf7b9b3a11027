package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.numbers.IndexSort;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Says which operation a slice works for: the one around it, or the one that handed its task over. */
final class OperationIndex {
    static final int NONE = -1;

    private final Slices slices;
    private final Map<String, Integer> numbers = new HashMap<>();

    /** For each slice, the instance that it works for plus one, or else 0. */
    private final Longs instances;

    OperationIndex(Slices slices, List<String> names) {
        this.slices = slices;
        names.forEach(name -> numbers.putIfAbsent(name, numbers.size()));
        instances = Longs.zeros(slices.size());
        if (!names.isEmpty()) {
            // A parent, and the submission of a task, start no later than the slice does.
            Longs inOrder = IndexSort.sorted(IntStream.range(0, slices.size()), slices::start);
            inOrder.stream().forEach(slice -> instances.set((int) slice, find((int) slice) + 1L));
        }
    }

    /** The slice of the operation that this one works for, or {@link Slices#NONE}. */
    int instanceOf(int slice) {
        return slice == Slices.NONE ? Slices.NONE : (int) instances.get(slice) - 1;
    }

    /** The slices that work for any operation. */
    IntStream members() {
        return IntStream.range(0, numbers.isEmpty() ? 0 : slices.size())
                .filter(slice -> instanceOf(slice) != Slices.NONE);
    }

    /** The place among the names of the operation that the slice works for, or {@link #NONE}. */
    int numberOf(int slice) {
        int instance = instanceOf(slice);
        return instance == Slices.NONE ? NONE : numbers.getOrDefault(slices.name(instance), NONE);
    }

    int numberAt(Track track, long time) {
        return numbers.isEmpty() ? NONE : numberOf(slices.at(track, time));
    }

    /** In order, the times at which a track begins or stops working for an operation. */
    Longs changesOn(Track track) {
        Longs times = new Longs();
        if (!numbers.isEmpty()) {
            int[] current = {NONE};
            long[] reached = {Long.MIN_VALUE};
            slices.visit(track, (slice, from, to) -> {
                if (from > reached[0] && current[0] != NONE) {
                    times.add(reached[0]);
                    current[0] = NONE;
                }
                if (numberOf(slice) != current[0]) {
                    times.add(from);
                    current[0] = numberOf(slice);
                }
                reached[0] = to;
            });
        }
        return times;
    }

    private int find(int slice) {
        if (!slices.role(slice).isInstant() && numbers.containsKey(slices.name(slice))) {
            return slice;
        }
        int sender = slices.role(slice).isInstant() ? Slices.NONE : instanceOf(slices.cause(slice));
        boolean handedOver = sender != Slices.NONE && (sender == slices.cause(slice) || !outlasts(slice, sender));
        return handedOver ? sender : instanceOf(slices.parent(slice));
    }

    /** Such as a pool's worker or a loop, which an operation merely happened to start. */
    private boolean outlasts(int slice, int instance) {
        long slack = slices.is(slice, Role.LIFE) ? 0 : slices.duration(instance);
        return slices.end(slice) > slices.end(instance) + slack;
    }
}
