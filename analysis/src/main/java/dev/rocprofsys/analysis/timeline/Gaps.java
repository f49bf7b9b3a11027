package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a trace is known to lack. */
public final class Gaps {
    private final Tally<String> dropped = new Tally<>();
    private final Set<String> disabled = new TreeSet<>();
    private final List<String> notes = new ArrayList<>();

    /** Whether the size limit took the oldest events, or the newest. */
    boolean lacksStart;

    boolean lacksEnd;

    /** Sentences for the reader. */
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        if (lacksStart || lacksEnd) {
            all.add("The trace reached its size limit, so the report covers only the " + (lacksStart ? "last" : "first")
                    + " part of the run.");
        }
        if (dropped.total() > 0) {
            String counts = dropped.ranked().stream()
                    .map(cause -> String.format(Locale.ROOT, "%,d (%s)", dropped.get(cause), cause.replace('_', ' ')))
                    .collect(Collectors.joining(", "));
            all.add("The recording dropped events: " + counts + ".");
        }
        disabled.forEach(features -> all.add("Not recorded: " + features + "."));
        return all;
    }

    /** Whether any figure may be off for want of data. */
    public boolean any() {
        return dropped.total() > 0 || !notes.isEmpty();
    }

    public long droppedEvents() {
        return dropped.total();
    }

    void note(boolean applies, String sentence) {
        if (applies) {
            notes.add(sentence);
        }
    }

    /** A ring buffer's file reports its loss before anything has ended. */
    void add(TrackEvent loss, boolean atOpening) {
        for (Losses.Cause cause : Losses.Cause.values()) {
            long count = loss.number(cause.key());
            if (count > 0) {
                dropped.add(cause.key(), count);
                lacksStart |= cause == Losses.Cause.SIZE_LIMIT && atOpening;
                lacksEnd |= cause == Losses.Cause.SIZE_LIMIT && !lacksStart;
            }
        }
        String features = loss.text("disabled_features");
        if (!features.isEmpty()) {
            disabled.addAll(List.of(features.split(", ")));
        }
    }
}
