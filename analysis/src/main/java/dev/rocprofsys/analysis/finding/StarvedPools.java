package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.core.event.WaitKind;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Tasks wait for a worker while cores are idle. The change gives each task a thread. */
final class StarvedPools {
    private static final double MOSTLY = 0.5;
    /** A replay knows only the contention that there was, while more threads would bring more. */
    private static final double MOST_CONTENDED = 0.25;

    private static final double LEAST_BLOCKED = 0.25;

    private static final String OWN_POOL =
            "Move the blocking calls to an executor of their own with more threads, or to virtual threads.";

    private StarvedPools() {}

    static Stream<Suspect> suspects(Run run) {
        return Stream.concat(
                run.pools().all().stream()
                        .filter(pool -> Findings.matters(run, pool.figures().workNs()))
                        .flatMap(pool -> ofPool(run, pool)),
                run.regions().all().stream()
                        .filter(region -> Findings.matters(run, region.figures().wallNs()))
                        .flatMap(region -> ofRegion(run, region)));
    }

    private static Stream<Suspect> ofPool(Run run, Pool pool) {
        Steps steps = run.steps();
        WorkerPool workers = pool.workers();
        if (workers == null || workers.capacity() > workers.threads()) {
            return Stream.empty();
        }
        IntPredicate inPool = step -> steps.strand(step).pool() == workers;
        Conduct conduct = run.conduct(run.steps(inPool));
        Tally<Boolean> atLocks = new Tally<>();
        run.graph().visit(run.steps(inPool), (step, portion, nanos) -> {
            if (portion.state() != State.IDLE) {
                atLocks.add(
                        portion.state() == State.WAITING
                                && portion.isAt(site -> site.kind().isForLock() || site.kind() == WaitKind.SEMAPHORE),
                        nanos);
            }
        });
        double blocked = conduct.share(State.BLOCKED, State.WAITING) - atLocks.share(true);
        boolean blocks = blocked >= MOSTLY;
        if (conduct.share(State.CONTENDED, State.UNEXPLAINED, State.POLLING) + atLocks.share(true) > MOST_CONTENDED
                || (blocked < LEAST_BLOCKED && workers.threads() >= run.cpu().cores())) {
            return Stream.empty();
        }
        Change change = Change.unlimiting(workers);
        if (pool.figures().partial()) {
            // The tasks that were only counted have no strands of their own.
            double more = Math.max(1, run.cpu().cores() / (double) workers.threads());
            change = change.and(Change.sharing(step -> inPool.test(step) ? more : 1));
        }
        return Stream.of(new Suspect(
                change, () -> describe(run, pool, conduct, blocks, Extent.of(steps, run.steps(inPool)))));
    }

    private static Finding describe(Run run, Pool pool, Conduct conduct, boolean blocks, Extent extent) {
        Pool.Figures figures = pool.figures();
        String evidence = "Its " + Units.count(figures.tasks(), "task") + " queued for "
                + Units.time(figures.queueWaitP50Ns()) + " at the median and " + Units.time(figures.queueWaitP99Ns())
                + " at p99, behind " + Units.count(figures.threads(), "thread") + " on "
                + Units.count(run.cpu().cores(), "core") + ". The workers were mostly " + Words.doing(run, conduct)
                + ".";
        List<String> place = Words.placeOr(run.places().of(conduct.mainStacks()), pool.mainTask());
        if (blocks && figures.name().startsWith("ForkJoinPool.commonPool")) {
            return new Finding(
                    Finding.Kind.BLOCKED_FORK_JOIN_POOL,
                    "Tasks block in the common pool",
                    evidence,
                    place,
                    OWN_POOL,
                    extent);
        }
        return new Finding(
                Finding.Kind.STARVED_POOL,
                "The pool " + Words.quoted(figures.name()) + " has too few threads",
                evidence,
                place,
                blocks
                        ? "Run these tasks on more threads or on virtual threads, if what they wait for can take the load."
                        : "Give it a thread for each core. With an unbounded queue, a ThreadPoolExecutor stays at its core size.",
                extent);
    }

    /** A region's tasks hold many items each, so the change lets the waits of a thread overlap. */
    private static Stream<Suspect> ofRegion(Run run, Region region) {
        IntPredicate inRegion = step -> run.regions().around(run.steps().slice(step)) == region;
        Conduct conduct = run.conduct(run.steps(inRegion));
        Region.Figures figures = region.figures();
        double waitsInARow =
                run.waits().count(conduct.blockedSites()::has) / (double) (figures.threads() * figures.count());
        if (!conduct.mostlyBlocks() || waitsInARow < 2 || figures.tasks() == 0) {
            return Stream.empty();
        }
        Change change = Change.scaling(State.BLOCKED, step -> inRegion.test(step) ? 1 / waitsInARow : 1);
        return Stream.of(new Suspect(
                change,
                () -> new Finding(
                        Finding.Kind.BLOCKED_FORK_JOIN_POOL,
                        Words.quoted(figures.name()) + " blocks in "
                                + (region.isInCommonPool() ? "the common pool" : "a fork-join pool"),
                        "Its " + Units.count(figures.threads(), "thread") + " spent "
                                + Units.percent(conduct.share(State.BLOCKED)) + " of its "
                                + Units.time(figures.wallNs())
                                + " " + Words.doing(run, conduct) + ", while other items were queued.",
                        Words.placeOr(run.places().of(conduct.blocked()), region.label()),
                        OWN_POOL,
                        Extent.of(run.steps(), run.steps(inRegion)))));
    }
}
