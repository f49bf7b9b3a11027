package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns the recording's losses into {@code data loss} instants, whose counts add up to the total. */
final class LossReporter {
    private static final Name CATEGORY = Name.uninterned(Categories.ROCPROFSYS);
    private static final Name NAME = Name.uninterned("data loss");

    private final Losses losses;
    private final Sequence sequence;
    private final long track;
    private final Map<Losses.Cause, Long> reported = new HashMap<>();
    private int featuresReported;

    LossReporter(Losses losses, Sequence sequence, long track) {
        this.losses = losses;
        this.sequence = sequence;
        this.track = track;
    }

    /** Writes what was lost since the last report, if anything was. */
    void reportNew() {
        Map<Losses.Cause, Long> fresh = new LinkedHashMap<>();
        for (Losses.Cause cause : Losses.Cause.values()) {
            long count = losses.dropped(cause) - reported.getOrDefault(cause, 0L);
            if (count > 0) {
                fresh.put(cause, count);
            }
        }
        int features = losses.disabledFeatures().size();
        if (!fresh.isEmpty() || features > featuresReported) {
            write(fresh);
            fresh.forEach((cause, count) -> reported.merge(cause, count, Long::sum));
            featuresReported = features;
        }
    }

    /** Opens a file that lacks the first {@code events} events, and so the reports among them too. */
    void reportAllBefore(long events) {
        Map<Losses.Cause, Long> all = new TreeMap<>(reported);
        all.put(Losses.Cause.SIZE_LIMIT, events);
        write(all);
    }

    /** Counts events that the file's opening has reported already. */
    void countOverwritten(long events) {
        losses.drop(Losses.Cause.SIZE_LIMIT, events);
        reported.merge(Losses.Cause.SIZE_LIMIT, events, Long::sum);
    }

    private void write(Map<Losses.Cause, Long> counts) {
        Details details = new Details();
        long total = 0;
        for (Map.Entry<Losses.Cause, Long> count : counts.entrySet()) {
            details.put(Name.uninterned(count.getKey().key()), count.getValue());
            total += count.getValue();
        }
        details.put(Name.uninterned("dropped_events"), total);
        Set<String> features = losses.disabledFeatures().keySet();
        if (!features.isEmpty()) {
            details.put(Name.uninterned("disabled_features"), Name.uninterned(String.join(", ", features)));
        }
        sequence.notice(track, System.nanoTime(), CATEGORY, NAME, details);
    }
}
