package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.selection.SelectedRegions;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells {@code SELECTED_REGIONS} when a roctx range of one of its names is open. */
final class RangeSelection {
    private final @Nullable SelectedRegions regions;

    /** By thread, whether each pushed range is selected, from the outermost selected one inwards. */
    private final Map<Integer, Deque<Boolean>> pushed = new HashMap<>();

    RangeSelection(@Nullable SelectedRegions regions) {
        this.regions = regions;
    }

    /** Tells whether the record's range is selected, in which case {@link #close} must follow. */
    boolean open(NativeRecord record) {
        if (regions == null || !regions.selects(Markers.messageOf(record, ""))) {
            return false;
        }
        regions.nativeRanges().open(record.time());
        return true;
    }

    void close(long time) {
        Objects.requireNonNull(regions).nativeRanges().close(time);
    }

    void push(NativeRecord record) {
        boolean selected = open(record);
        if (selected || pushed.containsKey(record.tid())) {
            pushed.computeIfAbsent(record.tid(), first -> new ArrayDeque<>()).push(selected);
        }
    }

    void pop(NativeRecord record) {
        Deque<Boolean> ranges = pushed.get(record.tid());
        if (ranges != null && ranges.pop()) {
            close(record.time());
        }
        if (ranges != null && ranges.isEmpty()) {
            pushed.remove(record.tid());
        }
    }

    void popAll(long time) {
        pushed.values().stream()
                .flatMap(Deque::stream)
                .filter(selected -> selected)
                .forEach(selected -> close(time));
        pushed.clear();
    }
}
