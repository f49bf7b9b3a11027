package dev.rocprofsys.analysis;

import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.operation.OperationChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What changed from one trace to another. Each list has the largest change first.
 *
 * @param tooPartial why the traces cannot show that nothing became slower, or nothing if they can
 * @param service whether requests are what is judged, since all totals grow with the load
 * @param regions all slices but tasks: those of the API, tests, parallel regions, traced methods, children, kernels
 * @param backgroundTasks the tasks that the later run's end did not wait for
 * @param criticalPath by method, and so why the wall time changed
 * @param methods by sampled CPU time
 * @param waits by call and caller, without those for load to arrive
 */
public record Diff(
        String before,
        String after,
        List<String> notes,
        List<String> tooPartial,
        boolean service,
        Change wall,
        List<OperationChange> operations,
        List<Change> regions,
        List<Change> tasks,
        List<String> backgroundTasks,
        List<Change> criticalPath,
        List<Change> methods,
        List<Change> waits) {
    /** A change must be at least this much of the earlier run, and this long, to stand out from noise. */
    private static final double LEAST_SHARE = 0.01;

    private static final long LEAST_NANOS = 10_000_000;
    /** Counts of samples vary by their square root. */
    private static final int STANDARD_DEVIATIONS = 3;
    /** A request that fails is often quick, so a run with this many more failures proves nothing. */
    private static final double MORE_ERRORS = 0.05;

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

    public static Diff of(Path before, Path after, DoubleConsumer progress) throws IOException {
        DiffSide a = new DiffSide(before, share -> progress.accept(share / 2));
        DiffSide b = new DiffSide(after, share -> progress.accept((1 + share) / 2));
        long least = Math.max(LEAST_NANOS, (long) (LEAST_SHARE * a.wall));
        boolean service = a.service || b.service;
        List<OperationChange> operations = compareRequests(a, b);
        List<String> laterGaps = new ArrayList<>(service ? b.tooPartialForRequests : b.tooPartial);
        b.disabled.stream()
                .filter(feature -> !a.disabled.contains(feature))
                .forEach(feature -> laterGaps.add("Not recorded: " + feature + "."));
        if (service) {
            laterGaps.addAll(unlikeLoads(a, b, operations));
        }
        return new Diff(
                before.toString(),
                after.toString(),
                labelled(a.notes, b.notes),
                labelled(service ? a.tooPartialForRequests : a.tooPartial, laterGaps),
                service,
                new Change("wall time", a.wall, b.wall, 1, 1, Math.abs(b.wall - a.wall) >= LEAST_NANOS),
                operations,
                compare(a.regions, b.regions, least, false),
                compare(a.tasks, b.tasks, least, false),
                b.tasks.keySet().stream()
                        .filter(task -> !b.critical.contains(task))
                        .sorted()
                        .toList(),
                compare(a.path, b.path, least, false),
                compare(a.methods, b.methods, least, true),
                compare(a.waits, b.waits, least, false));
    }

    /** Methods and waits are left out: time that only moves from one to another makes nothing slower. */
    public List<Change> slowerByMoreThan(double percent) {
        Set<String> background = Set.copyOf(backgroundTasks);
        Stream<Change> ofRun = Stream.concat(
                Stream.concat(Stream.of(wall), regions.stream()),
                tasks.stream().filter(task -> !background.contains(task.name)));
        return (service ? latencies(any -> true) : ofRun)
                .filter(change -> change.isAbove(percent))
                .toList();
    }

    /** Judges just what has one of those names, whatever it is. */
    public List<Change> slowerByMoreThan(double percent, Set<String> only) {
        return Stream.concat(latencies(only::contains), totals().filter(change -> only.contains(change.name)))
                .filter(change -> change.isAbove(percent))
                .toList();
    }

    /** The names that both traces have, and so can be judged. */
    public List<String> names() {
        return Stream.concat(latencies(any -> true), totals())
                .filter(change -> change.beforeCount > 0 && change.afterCount > 0)
                .map(Change::name)
                .filter(name -> !name.endsWith(" (p99)"))
                .distinct()
                .toList();
    }

    private Stream<Change> totals() {
        return Stream.of(List.of(wall), regions, tasks, methods, waits).flatMap(List::stream);
    }

    private Stream<Change> latencies(Predicate<String> names) {
        return operations.stream()
                .filter(each -> names.test(each.name()))
                .flatMap(each -> Stream.of(
                        new Change(
                                each.name(),
                                each.beforeNs(),
                                each.afterNs(),
                                each.beforeCount(),
                                each.afterCount(),
                                each.significant()),
                        new Change(
                                each.name() + " (p99)",
                                each.beforeP99Ns(),
                                each.afterP99Ns(),
                                each.beforeCount(),
                                each.afterCount(),
                                each.tailSignificant())));
    }

    private static List<OperationChange> compareRequests(DiffSide a, DiffSide b) {
        return Stream.concat(a.requests.keySet().stream(), b.requests.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> OperationChange.of(
                        a.requests.getOrDefault(name, OperationChange.Measured.absent(name)),
                        b.requests.getOrDefault(name, OperationChange.Measured.absent(name))))
                .sorted(Comparator.comparingDouble(
                        each -> -Math.abs(each.afterNs() - each.beforeNs()) * (double) each.afterCount()))
                .toList();
    }

    private static List<String> unlikeLoads(DiffSide a, DiffSide b, List<OperationChange> operations) {
        List<String> reasons = new ArrayList<>();
        if (a.answered == 0) {
            reasons.add("It has requests, and the earlier trace has none.");
        } else if (b.answered > 0 && operations.stream().noneMatch(OperationChange::canBeJudged)) {
            reasons.add("No request came often enough in both runs.");
        }
        long begun = b.answered + b.unanswered;
        if (failsMoreOften(a.unanswered, a.answered + a.unanswered, b.unanswered, begun)) {
            reasons.add(Units.percent(b.unanswered / (double) begun) + " of its requests got no answer.");
        }
        for (OperationChange each : operations) {
            if (each.afterCount() == 0 && 10 * each.beforeCount() > a.answered) {
                reasons.add("It has no " + each.name() + ".");
            } else if (failsMoreOften(each.beforeErrors(), each.beforeCount(), each.afterErrors(), each.afterCount())) {
                reasons.add(Units.percent(each.afterErrors() / (double) each.afterCount()) + " of " + each.name()
                        + " failed.");
            }
        }
        return reasons;
    }

    /** Compares two shares by their pooled standard error. */
    private static boolean failsMoreOften(long failedBefore, long before, long failedAfter, long after) {
        if (before == 0 || after == 0) {
            return false;
        }
        double pooled = (failedBefore + failedAfter) / (double) (before + after);
        double noise = STANDARD_DEVIATIONS * Math.sqrt(pooled * (1 - pooled) * (1.0 / before + 1.0 / after));
        return failedAfter / (double) after - failedBefore / (double) before > Math.max(MORE_ERRORS, noise);
    }

    private static List<String> labelled(List<String> before, List<String> after) {
        return Stream.concat(
                        before.stream().map(note -> "Before: " + note),
                        after.stream().map(note -> "After: " + note))
                .toList();
    }

    private static List<Change> compare(
            Map<String, DiffSide.Amount> before, Map<String, DiffSide.Amount> after, long least, boolean sampled) {
        Set<String> names = new TreeSet<>(before.keySet());
        names.addAll(after.keySet());
        return names.stream()
                .map(name -> {
                    DiffSide.Amount a = before.getOrDefault(name, new DiffSide.Amount(0, 0));
                    DiffSide.Amount b = after.getOrDefault(name, new DiffSide.Amount(0, 0));
                    double noise = sampled
                            ? STANDARD_DEVIATIONS
                                    * (a.nanos() + b.nanos())
                                    / Math.sqrt((double) (a.count() + b.count()))
                            : 0;
                    boolean significant = Math.abs(b.nanos() - a.nanos()) >= Math.max(least, (long) noise);
                    return new Change(name, a.nanos(), b.nanos(), a.count(), b.count(), significant);
                })
                .sorted(Comparator.comparingLong(change -> -Math.abs(change.growth())))
                .toList();
    }
}
