package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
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
    /** The share of the slices that may be lost one by one, as to a stack overflow, in a trace that still counts as whole. */
    private static final double TOLERATED_LOSS = 0.01;

    private final Tally<String> dropped = new Tally<>();
    private final Set<String> disabled = new TreeSet<>();
    private final List<String> notes = new ArrayList<>();

    private final List<String> fatal = new ArrayList<>();

    int slices;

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

    /** Why the trace's totals cannot be taken for the run's, as sentences. */
    public List<String> reasonsNotToJudge() {
        List<String> reasons = new ArrayList<>(fatal);
        // A missing arrow changes no total, while a full buffer or file may have cost the longest slice of all.
        long events = dropped.total() - dropped.get(Losses.Cause.ARROW.key());
        if (lacksStart || lacksEnd) {
            reasons.add("The trace reached its size limit. Raise PERFETTO_BUFFER_SIZE_KB.");
        } else if (dropped.get(Losses.Cause.MEMORY.key()) > 0 || events > TOLERATED_LOSS * slices) {
            reasons.add("The recording dropped " + Units.count(events) + " events.");
        }
        return reasons;
    }

    /** Those reasons that leave the end of the run unknown. */
    public List<String> fatal() {
        return fatal;
    }

    public Set<String> disabledFeatures() {
        return disabled;
    }

    public long droppedEvents() {
        return dropped.total();
    }

    void note(boolean applies, String sentence) {
        if (applies) {
            notes.add(sentence);
        }
    }

    /** Notes a gap that leaves the length of the run unknown. */
    void noteFatal(boolean applies, String sentence) {
        note(applies, sentence);
        if (applies) {
            fatal.add(sentence);
        }
    }

    /** Whether the size limit took the oldest events. */
    public boolean lacksStart() {
        return lacksStart;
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
