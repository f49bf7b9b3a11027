package dev.rocprofsys.analysis.operation;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import dev.rocprofsys.analysis.measure.SlowInstances;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.output.Facts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a trace's operations, in its slices and in the counts that the agent keeps of all requests. */
final class Census {
    private static final TypeToken<Map<String, @Nullable Counts>> COUNTS_BY_NAME = new TypeToken<>() {};

    private record Counts(
            @SerializedName(Keys.ERRORS) long errors,
            @SerializedName(Keys.SPAN) long span,
            @SerializedName(Keys.FIRST_BUCKET) int firstBucket,
            @SerializedName(Keys.BUCKETS) @Nullable String buckets) {}

    private final Timeline timeline;
    private final Map<String, Instances> byName = new TreeMap<>();

    private Census(Timeline timeline) {
        this.timeline = timeline;
    }

    /** The one with most time in all comes first. */
    static List<Instances> of(Timeline timeline) {
        Census census = new Census(timeline);
        Slices slices = timeline.slices();
        processesOf(timeline).forEach(census::addCounts);
        slices.with(Role.REQUEST).forEach(slice -> census.add(slice, Operation.Kind.REQUEST));
        slices.with(Role.CODE).filter(slice -> slices.label(slice).ofJUnit()).forEach(slice -> {
            if (slices.name(slice).startsWith(EventNames.TEST_PREFIX)) {
                census.add(slice, Operation.Kind.TEST);
            } else if (slices.name(slice).startsWith(EventNames.FIXTURE_PREFIX)) {
                census.add(slice, Operation.Kind.FIXTURE);
            }
        });
        census.byName.values().forEach(instances -> instances.countDrawn(timeline));
        return census.byName.values().stream()
                .filter(instances -> instances.latencies.count() > 0)
                .sorted(Comparator.comparingDouble(instances -> -instances.latencies.totalNanos()))
                .toList();
    }

    static Instances ofRegion(Timeline timeline, String name) {
        Instances instances = new Instances(name, Operation.Kind.REGION);
        SlowInstances.slowestFirst(timeline.slices(), name).stream().forEach(instances.drawn::add);
        instances.countDrawn(timeline);
        return instances;
    }

    /** How many requests began, or 0 if the trace does not tell. */
    static long begun(Timeline timeline) {
        return processesOf(timeline)
                .map(process -> process.fact(Facts.REQUESTS_BEGUN))
                .mapToLong(count -> count != null && count.matches("\\d{1,15}") ? Long.parseLong(count) : 0)
                .sum();
    }

    private static Stream<TracedProcess> processesOf(Timeline timeline) {
        return timeline.tracks().stream().map(Track::process).distinct();
    }

    private void add(int slice, Operation.Kind kind) {
        named(timeline.slices().name(slice), kind).drawn.add(slice);
    }

    private Instances named(String name, Operation.Kind kind) {
        return byName.computeIfAbsent(name, unused -> new Instances(name, kind));
    }

    private void addCounts(TracedProcess process) {
        try {
            Map<String, @Nullable Counts> all = new Gson().fromJson(process.fact(Facts.REQUESTS), COUNTS_BY_NAME);
            if (all != null) {
                // A rare request's own span may be that of a single one.
                long span = all.values().stream()
                        .filter(Objects::nonNull)
                        .mapToLong(Counts::span)
                        .max()
                        .orElse(0);
                all.forEach((name, counts) -> addCounts(named(name, Operation.Kind.REQUEST), counts, span));
            }
        } catch (JsonParseException | NumberFormatException damaged) {
            // The slices stand in.
        }
    }

    private void addCounts(Instances instances, @Nullable Counts counts, long span) {
        if (counts == null || counts.buckets == null || counts.buckets.isEmpty()) {
            return;
        }
        long before = instances.latencies.count();
        String[] buckets = counts.buckets.split(" ", -1);
        for (int i = 0; i < buckets.length; i++) {
            instances.latencies.add(counts.firstBucket + i, Long.parseLong(buckets[i]));
        }
        long count = instances.latencies.count() - before;
        instances.errors += Math.max(0, Math.min(count, counts.errors));
        // Nothing is counted between the windows of a recording.
        long recorded = timeline.silence().total() > 0 ? Math.min(span, timeline.recorded()) : span;
        instances.perSecond += 1e9 * count / Math.max(1, count > 1 ? recorded : timeline.recorded());
    }
}
