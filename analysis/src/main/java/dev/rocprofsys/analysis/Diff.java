package dev.rocprofsys.analysis;

import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Totals;
import dev.rocprofsys.analysis.timeline.Metadata;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * What changed from one trace to another. Each list has the largest change first.
 *
 * @param tooPartial why the traces cannot show that nothing became slower, or nothing if they can
 * @param regions all slices but tasks: those of the API, parallel regions, traced methods, children, kernels
 * @param methods by sampled CPU time
 */
public record Diff(
        String before,
        String after,
        List<String> notes,
        List<String> tooPartial,
        Change wall,
        List<Change> regions,
        List<Change> tasks,
        List<Change> methods) {
    /** A change must be at least this much of the earlier run, and this long, to stand out from noise. */
    private static final double LEAST_SHARE = 0.01;

    private static final long LEAST_NANOS = 10_000_000;

    /** Counts of samples vary by their square root. */
    private static final int STANDARD_DEVIATIONS = 3;

    /**
     * The total time of one name in both traces.
     *
     * @param beforeCount for a method, its samples
     */
    public record Change(
            String name, long beforeNs, long afterNs, long beforeCount, long afterCount, boolean significant) {
        public long growth() {
            return afterNs - beforeNs;
        }

        /** What only the later trace has cannot have grown by a percentage. */
        boolean isAbove(double percent) {
            return significant && beforeNs > 0 && 100.0 * growth() / beforeNs > percent;
        }
    }

    private record Amount(long nanos, long count) {}

    /** Little enough to keep while the other trace is read. */
    private record Side(
            long wall,
            List<String> notes,
            List<String> tooPartial,
            Set<String> disabled,
            Map<String, Amount> regions,
            Map<String, Amount> tasks,
            Map<String, Amount> methods) {}

    public static Diff of(Path before, Path after, DoubleConsumer progress) throws IOException {
        Side a = read(before, share -> progress.accept(share / 2));
        Side b = read(after, share -> progress.accept((1 + share) / 2));
        long least = Math.max(LEAST_NANOS, (long) (LEAST_SHARE * a.wall));
        b.disabled.stream()
                .filter(feature -> !a.disabled.contains(feature))
                .forEach(feature -> b.tooPartial.add("Not recorded: " + feature + "."));
        return new Diff(
                before.toString(),
                after.toString(),
                labelled(a.notes, b.notes),
                labelled(a.tooPartial, b.tooPartial),
                new Change("wall time", a.wall, b.wall, 1, 1, Math.abs(b.wall - a.wall) >= LEAST_NANOS),
                compare(a.regions, b.regions, least, false),
                compare(a.tasks, b.tasks, least, false),
                compare(a.methods, b.methods, least, true));
    }

    /** Methods are left out: work that only moves from one to another makes nothing slower. */
    public List<Change> slowerByMoreThan(double percent) {
        return Stream.of(List.of(wall), regions, tasks)
                .flatMap(List::stream)
                .filter(change -> change.isAbove(percent))
                .toList();
    }

    private static List<String> labelled(List<String> before, List<String> after) {
        return Stream.concat(
                        before.stream().map(note -> "Before: " + note),
                        after.stream().map(note -> "After: " + note))
                .toList();
    }

    private static Side read(Path file, DoubleConsumer progress) throws IOException {
        Timeline timeline = Timeline.read(file, progress);
        Side side = new Side(
                timeline.wall(),
                new ArrayList<>(timeline.gaps().notes()),
                new ArrayList<>(timeline.gaps().reasonsNotToJudge()),
                timeline.gaps().disabledFeatures(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>());
        if (Metadata.of(file, timeline).windowed()) {
            side.tooPartial.add("Recording was limited to certain times, in which a slower program only does less.");
        }
        for (Totals.Total total : new Totals(timeline).all()) {
            // Runs that were only counted are taken to be like those that were timed.
            long nanos = (long) (total.nanos() * (total.count() / (double) Math.max(1, total.recorded())));
            (total.task ? side.tasks : side.regions).put(total.name, new Amount(nanos, total.count()));
            if (total.throttled() > 0) {
                side.notes.add("The time of " + total.name + " is estimated, since most runs were only counted.");
            }
        }
        Hotspot.all(timeline)
                .forEach(method -> side.methods.put(method.name(), new Amount(method.ns(), method.samples())));
        return side;
    }

    private static List<Change> compare(
            Map<String, Amount> before, Map<String, Amount> after, long least, boolean sampled) {
        Set<String> names = new TreeSet<>(before.keySet());
        names.addAll(after.keySet());
        return names.stream()
                .map(name -> {
                    Amount a = before.getOrDefault(name, new Amount(0, 0));
                    Amount b = after.getOrDefault(name, new Amount(0, 0));
                    double noise = sampled
                            ? STANDARD_DEVIATIONS * (a.nanos + b.nanos) / Math.sqrt((double) (a.count + b.count))
                            : 0;
                    boolean significant = Math.abs(b.nanos - a.nanos) >= Math.max(least, (long) noise);
                    return new Change(name, a.nanos, b.nanos, a.count, b.count, significant);
                })
                .sorted(Comparator.comparingLong(change -> -Math.abs(change.growth())))
                .toList();
    }
}
