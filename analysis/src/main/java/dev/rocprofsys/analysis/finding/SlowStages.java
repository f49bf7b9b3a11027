package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.Strand;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Others wait at queues for one thread or group, which waits for nobody. The change gives that stage all cores, and
 * lets its blocking calls overlap, so the replay stops at the next slowest stage.
 */
final class SlowStages {
    private static final double NEVER_IDLE = 0.75;
    /** A stage that polls or waits for load for more than this share of its time keeps up. */
    private static final double MOST_SPARE_TIME = 0.05;
    /** Fewer waits are hand-overs between phases, and no stream of items. */
    private static final int LEAST_WAITS = 5;
    /** The share of the run that threads must have spun for, before the busy ones are suspected of causing it. */
    private static final double LEAST_POLLING = 0.3;

    private static final long SLACK_NANOS = 100_000_000;

    /** Threads of one stage have like names, and run the same code. */
    private record Key(String family, String code) {}

    private final Run run;
    private final Steps steps;
    private final Map<Track, Intervals.Builder> awaited = new LinkedHashMap<>();
    private final Map<Track, Tally<Track>> waiters = new HashMap<>();
    private final Tally<Track> counts = new Tally<>();

    private SlowStages(Run run) {
        this.run = run;
        this.steps = run.steps();
    }

    static Stream<Suspect> suspects(Run run) {
        SlowStages stages = new SlowStages(run);
        stages.followQueues();
        stages.followPolling();
        Map<Key, BitSet> groups = new LinkedHashMap<>();
        stages.awaited.forEach((thread, builder) -> {
            Intervals spans = builder.build();
            if (stages.counts.get(thread) < LEAST_WAITS || !Findings.matters(run, spans.total())) {
                return;
            }
            int[] own = run.graph()
                    .stepsOf(thread)
                    .filter(step -> spans.contains(run.steps().middle(step)))
                    .toArray();
            Conduct conduct = run.conduct(IntStream.of(own));
            if (conduct.nanos(State.RUNNING, State.READY, State.BLOCKED, State.PAUSED) >= NEVER_IDLE * spans.total()) {
                Key key = new Key(Words.family(thread), run.places().brief(conduct.mainStacks()));
                IntStream.of(own).forEach(groups.computeIfAbsent(key, unused -> new BitSet())::set);
            }
        });
        return groups.values().stream().map(stages::suspect);
    }

    private void followQueues() {
        Slices slices = run.slices();
        Predicate<WaitSite> atAQueue = site -> LimitedResources.isAtAQueue(run, site);
        slices.with(Role.WAIT)
                .filter(wait -> atAQueue.test(slices.waitOf(wait).site()))
                .forEach(wait -> {
                    Moment release = run.graph().releaseOf(wait);
                    if (release != null && matters(slices.track(wait))) {
                        add(slices.track(wait), release.track(), slices.start(wait), slices.end(wait), 1);
                    }
                });
        for (Track waiter : run.timeline().tracks()) {
            waiter.summedWaits().filter(waits -> atAQueue.test(waits.site())).forEach(waits -> {
                Track waker = waiter.process().thread(waits.wakerTid());
                // A stray wait's sum can span most of the run.
                if (waker != null && matters(waiter) && 20 * waits.nanos() > waits.to() - waits.from()) {
                    add(waiter, waker, waits.from(), waits.to(), waits.count());
                }
            });
        }
    }

    /** A thread that spins names nobody, so each thread with a loop of its own may be the one that it waits for. */
    private void followPolling() {
        Set<Track> pollers =
                run.timeline().tracks().stream().filter(this::matters).collect(Collectors.toSet());
        IntPredicate mayPoll = step -> pollers.contains(steps.track(step)) && !isClockStep(step);
        Extent polling = Extent.of(
                steps,
                run.steps(mayPoll)
                        .filter(step -> 2 * steps.nanos(step, State.POLLING) > steps.to(step) - steps.from(step)));
        long nanos = run.steps(mayPoll)
                .mapToLong(step -> steps.nanos(step, State.POLLING))
                .sum();
        if (nanos < LEAST_POLLING * run.timeline().wall()) {
            return;
        }
        for (Strand strand : steps.strands()) {
            if (!strand.isBackground() && run.graph().isInLoop(strand.slice())) {
                polling.threads().stream()
                        .filter(waiter -> waiter != strand.track())
                        .forEach(waiter -> add(waiter, strand.track(), polling.from(), polling.to(), LEAST_WAITS));
            }
        }
    }

    /** A main thread that sleeps until the others are done is no stage of theirs. */
    private boolean isClockStep(int step) {
        return steps.portions(step).size() == 1
                && mayBeAClock(step, steps.portions(step).get(0));
    }

    private boolean mayBeAClock(int step, Portion portion) {
        return portion.isAt(site -> site.isSleep() && !run.graph().isBackOff(steps.track(step), site));
    }

    /** A housekeeper that is woken now and then is held up by nobody. */
    private boolean matters(Track waiter) {
        return run.path().crosses(waiter)
                || run.graph().habits(waiter).ends()
                || run.graph().habits(waiter).wakesOthers();
    }

    private void add(Track waiter, Track other, long from, long to, long count) {
        awaited.computeIfAbsent(other, unused -> new Intervals.Builder(SLACK_NANOS))
                .add(from, to);
        waiters.computeIfAbsent(other, unused -> new Tally<>()).add(waiter, to - from);
        counts.add(other, count);
    }

    private Suspect suspect(BitSet stage) {
        Change change = Change.sharing(step -> stage.get(step) ? run.cpu().cores() : 1)
                .and(Change.scaling(State.BLOCKED, step -> stage.get(step) ? 0 : 1));
        Change withoutPolling = new Change() {
            @Override
            public double delay(int step, Portion portion) {
                return portion.state() == State.POLLING && !mayBeAClock(step, portion) ? 0 : 1;
            }
        };
        return new Suspect(setsThePace(stage) ? change.and(withoutPolling) : change, () -> describe(stage));
    }

    /** Whether those who poll can only be waiting for the stage, and not for a load that it keeps up with. */
    private boolean setsThePace(BitSet stage) {
        return run.conduct(stage.stream()).share(State.POLLING, State.PACED) < MOST_SPARE_TIME
                && stage.stream().mapToObj(steps::track).distinct().anyMatch(run.path()::crosses);
    }

    private Finding describe(BitSet stage) {
        Conduct conduct = run.conduct(stage.stream());
        Extent extent = Extent.of(steps, stage.stream());
        List<Track> others = extent.threads().stream()
                .flatMap(thread -> waiters.getOrDefault(thread, new Tally<>()).ranked().stream())
                .filter(waiter -> !extent.threads().contains(waiter))
                .distinct()
                .toList();
        double busy = conduct.share(State.RUNNING, State.READY, State.BLOCKED, State.PAUSED);
        return new Finding(
                        Finding.Kind.SLOW_STAGE,
                        "The stage on " + Words.threads(extent.threads()) + " holds up the others",
                        "It was busy for " + Units.percent(busy) + " of " + Units.time(extent.to() - extent.from())
                                + ", mostly " + Words.doing(run, conduct) + "."
                                + (others.isEmpty() ? "" : " Waiting for it: " + Words.threads(others) + ".")
                                + Places.parts(conduct.mainStacks()),
                        run.places().of(conduct.mainStacks()),
                        conduct.mostlyBlocks()
                                ? "Make one blocking call for a batch of items, or run this stage on more threads."
                                : "Run this stage on more threads, or make it faster. Tuning the others gains nothing.",
                        extent)
                .confirmedBy(run.places().usersMethod(conduct.mainStacks()));
    }
}
