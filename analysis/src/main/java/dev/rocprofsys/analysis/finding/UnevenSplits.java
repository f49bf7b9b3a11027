package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.Strand;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Concurrency;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Threads that have finished their part wait for one that has not. The change shares what is left at each moment among
 * all threads of the region, pool or team.
 */
final class UnevenSplits {
    private static final String ADVICE = "Split the work into more and smaller tasks, and start the largest first.";

    private record Team(Track starter, String family) {}

    private final Run run;
    private final Steps steps;
    private final Slices slices;

    private UnevenSplits(Run run) {
        this.run = run;
        this.steps = run.steps();
        this.slices = run.slices();
    }

    static Stream<Suspect> suspects(Run run) {
        UnevenSplits splits = new UnevenSplits(run);
        Stream<Suspect> regions = run.regions().all().stream()
                .filter(region -> Findings.matters(run, region.figures().wallNs())
                        && region.figures().tasks() > 0)
                .filter(region -> !TinyTasks.isTooShort(region) && region.hasALongTask())
                .map(splits::ofRegion);
        Stream<Suspect> pools = run.pools().all().stream()
                .filter(pool -> Findings.matters(run, pool.figures().workNs())
                        && pool.figures().threads() > 1)
                .map(splits::ofPool);
        return Stream.of(regions, pools, splits.teams()).flatMap(Function.identity());
    }

    private Suspect ofRegion(Region region) {
        Region.Figures figures = region.figures();
        // The caller of a parallel stream works too, even if the common pool's threads got nothing.
        int threads = Math.max(figures.threads(), Math.min(run.cpu().cores(), region.parallelism() + 1));
        return suspect(
                run.steps(step -> run.regions().around(steps.slice(step)) == region),
                threads,
                Words.quoted(figures.name()) + " splits its work unevenly",
                sizes(figures.tasks(), figures.taskMaxNs(), figures.taskP50Ns()),
                figures.taskMaxNs() > figures.wallNs() / figures.count() / 2
                        ? "One task got most of it. Use a source that splits well, such as a list or an array, or split it yourself."
                        : ADVICE,
                region.label());
    }

    /** Only where one thread handed out several tasks that ran at once is there a split at all. */
    private Suspect ofPool(Pool pool) {
        Pool.Figures figures = pool.figures();
        List<Strand> tasks = steps.strands().stream()
                .filter(strand -> strand.pool() != null && strand.pool() == pool.workers())
                .filter(strand -> slices.is(strand.slice(), Role.TASK))
                .toList();
        Intervals.Builder builder = new Intervals.Builder();
        tasks.forEach(task ->
                builder.add(slices.start(task.slice()) - slices.number(task.slice()), slices.end(task.slice())));
        Intervals bursts = builder.build();
        Map<Long, Track> firstWorkers = new HashMap<>();
        BitSet split = new BitSet();
        for (Strand task : tasks) {
            int burst = bursts.indexOf(slices.start(task.slice()));
            int submitter = slices.parent(slices.cause(task.slice()));
            if (burst >= 0
                    && firstWorkers.computeIfAbsent(Longs.pair(burst, submitter), unused -> task.track())
                            != task.track()) {
                split.set(burst);
            }
        }
        IntStream chosen = tasks.stream()
                .filter(task -> bursts.contains(slices.start(task.slice()))
                        && split.get(bursts.indexOf(slices.start(task.slice()))))
                .flatMapToInt(Strand::steps);
        return suspect(
                chosen,
                figures.threads(),
                "The work of the pool " + Words.quoted(figures.name()) + " is split unevenly",
                sizes(figures.tasks(), figures.taskMaxNs(), figures.taskP50Ns()),
                ADVICE,
                pool.mainTask());
    }

    /** Threads with no pool that one thread started, and whose names differ only in numbers. */
    private Stream<Suspect> teams() {
        Map<Team, List<Strand>> teams = steps.strands().stream()
                .filter(strand ->
                        slices.is(strand.slice(), Role.LIFE) && slices.is(slices.cause(strand.slice()), Role.SPAWN))
                .filter(strand -> strand.track().tid() != 0
                        && !run.graph().habits(strand.track()).isWorker())
                .collect(Collectors.groupingBy(
                        strand -> new Team(slices.track(slices.cause(strand.slice())), Words.family(strand.track())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return teams.entrySet().stream().flatMap(team -> {
            Concurrency.Builder lives = new Concurrency.Builder();
            team.getValue().forEach(life -> lives.add(slices.start(life.slice()), slices.end(life.slice())));
            int threads =
                    lives.build().peak(run.timeline().start(), run.timeline().end());
            long[] times = team.getValue().stream()
                    .mapToLong(life -> life.steps()
                            .filter(this::works)
                            .mapToLong(step -> steps.to(step) - steps.from(step))
                            .sum())
                    .sorted()
                    .toArray();
            return threads < 2 || !Findings.matters(run, LongStream.of(times).sum())
                    ? Stream.empty()
                    : Stream.of(suspect(
                            team.getValue().stream().flatMapToInt(Strand::steps),
                            threads,
                            "The work of the threads " + Words.quoted(team.getKey().family) + " is split unevenly",
                            " The busiest worked for " + Units.time(times[times.length - 1])
                                    + ", and the least busy for " + Units.time(times[0]) + ".",
                            "Split the work into many small tasks, and let a pool hand them out.",
                            new Label(Role.CODE, team.getKey().family, "")));
        });
    }

    private Suspect suspect(IntStream all, int threads, String title, String sizes, String advice, Label label) {
        BitSet working = new BitSet();
        all.filter(this::works).forEach(working::set);
        Concurrency.Builder builder = new Concurrency.Builder();
        working.stream().forEach(step -> builder.add(steps.from(step), steps.to(step)));
        Concurrency active = builder.build();
        IntToDoubleFunction helpers =
                step -> working.get(step) ? threads / (double) Math.max(1, active.at(steps.middle(step))) : 1;
        Change change = Change.sharing(step -> Math.max(1, helpers.applyAsDouble(step)))
                .and(Change.scaling(
                        State.BLOCKED, step -> isOneOfMany(step) ? Math.min(1, 1 / helpers.applyAsDouble(step)) : 1));
        return new Suspect(change, () -> {
            int[] late = working.stream()
                    .filter(step -> helpers.applyAsDouble(step) > 1)
                    .toArray();
            Conduct conduct = run.conduct(IntStream.of(late));
            long span = active.where(run.timeline().start(), run.timeline().end(), count -> count > 0)
                    .total();
            long used = active.area(run.timeline().start(), run.timeline().end(), threads);
            return new Finding(
                    Finding.Kind.UNEVEN_SPLIT,
                    title,
                    "It kept " + Units.count(threads, "thread") + " " + Units.percent(used / threads, span)
                            + " busy for " + Units.time(span) + "." + sizes + Places.parts(conduct.mainStacks()),
                    Words.placeOr(run.places().of(conduct.mainStacks()), label),
                    advice,
                    Extent.of(steps, IntStream.of(late)));
        });
    }

    /** A thread is at work unless it has no task, or waits for the others to finish. */
    private boolean works(int step) {
        int slice = steps.slice(step);
        if (slices.is(slice, Role.WAIT)) {
            return !run.graph().isForCompletion(slices.waitOf(slice).site());
        }
        return 2 * steps.nanos(step, State.IDLE) < steps.to(step) - steps.from(step);
    }

    /** A single blocking call cannot be split, but a row of them can. */
    private boolean isOneOfMany(int step) {
        int slice = steps.slice(step);
        return !slices.is(slice, Role.WAIT)
                || (slices.parent(slice) != Slices.NONE
                        && slices.duration(slice) < slices.duration(slices.parent(slice)) / 4);
    }

    private static String sizes(long tasks, long longest, long median) {
        return " Of its " + Units.count(tasks, "task") + " the longest took " + Units.time(longest)
                + ", and the median " + Units.time(median) + ".";
    }
}
