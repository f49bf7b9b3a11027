package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import java.util.List;

/** Tasks wait for a worker while cores are idle. With enough workers, only the cores and the longest task bound them. */
final class StarvedPools {
    /** A shorter wait in a queue is the time that a worker takes to wake. */
    private static final long WAKING_NANOS = 500_000;

    private static final double MOSTLY = 0.5;

    private static final CallStack.State[] BLOCKED = {
        CallStack.State.SLEEPING, CallStack.State.IO, CallStack.State.PARKED
    };

    private static final String OWN_POOL =
            "Move the blocking calls to an executor of their own with more threads, or to virtual threads.";

    private StarvedPools() {}

    static void find(Findings findings) {
        for (Pool pool : findings.run.pools().all()) {
            if (pool.figures().queueWaitP99Ns() > WAKING_NANOS
                    && findings.matters(pool.figures().workNs())) {
                judge(findings, pool);
            }
        }
        for (Region region : findings.run.regions().all()) {
            if (region.observed().share(BLOCKED) >= MOSTLY) {
                judge(findings, region);
            }
        }
    }

    private static void judge(Findings findings, Pool pool) {
        Run run = findings.run;
        Pool.Figures figures = pool.figures();
        double blocked = figures.blockedNs() / (double) figures.workNs()
                - pool.observed().share(CallStack.State.LOCKED);
        Bursts bursts = new Bursts(pool, run.timeline());
        Intervals atStake = findings.stillOpen(findings.stakes.of(pool));
        Intervals.Builder starved = new Intervals.Builder();
        long cost = 0;
        for (int i = 0; i < bursts.spans.size(); i++) {
            long from = bursts.spans.start(i);
            long to = bursts.spans.end(i);
            long length = to - from;
            // Clients that wait for their answers submit late because the pool is slow, which hides a backlog.
            double queueShare = bursts.queued[i] / (double) Math.max(1, bursts.queued[i] + bursts.work[i]);
            long unqueued = Math.min(
                    bursts.earliestEnd[i] - from, Math.max(bursts.longest[i], (long) (length * (1 - queueShare))));
            long gain = length - Math.max(unqueued, cpuBound(run, from, to, bursts.work[i], blocked));
            if (gain > WAKING_NANOS) {
                cost += Findings.part(gain, atStake.overlap(from, to) / (double) length);
                starved.add(from, to);
            }
        }
        boolean tooFew = blocked >= 1 - MOSTLY || figures.threads() < run.cpu().cores();
        if (!tooFew || !findings.matters(cost)) {
            return;
        }
        String evidence =
                "Its " + Units.count(figures.tasks(), "task") + " queued for " + Units.time(figures.queueWaitP50Ns())
                        + " at the median and " + Units.time(figures.queueWaitP99Ns()) + " at p99, behind "
                        + Units.count(figures.threads(), "thread") + " on "
                        + Units.count(run.cpu().cores(), "core") + ". Workers were blocked for "
                        + Units.percent(figures.blockedNs(), figures.workNs()) + " of their time in tasks.";
        boolean blocks = blocked >= MOSTLY;
        List<String> place = Findings.placeOr(
                blocks ? pool.observed().place(BLOCKED) : pool.observed().runningPlace(), pool.mainTask());
        Finding finding = blocks && figures.name().startsWith("ForkJoinPool.commonPool")
                ? new Finding(
                        Finding.Kind.BLOCKED_FORK_JOIN_POOL,
                        cost,
                        "Tasks block in the common pool",
                        evidence,
                        place,
                        OWN_POOL)
                : new Finding(
                        Finding.Kind.STARVED_POOL,
                        cost,
                        "The pool " + Findings.quoted(figures.name()) + " has too few threads",
                        evidence,
                        place,
                        blocks
                                ? "Give it more threads or virtual threads, if what its tasks wait for can take the load."
                                : "Give it a thread for each core.");
        findings.add(finding, starved.build());
    }

    private static void judge(Findings findings, Region region) {
        Run run = findings.run;
        Region.Figures figures = region.figures();
        double blocked = region.observed().share(BLOCKED);
        Intervals spans = findings.stillOpen(region.crowdedSpans().intersect(findings.stakes.of(region)));
        long cost = 0;
        for (int i = 0; i < spans.size(); i++) {
            long length = spans.end(i) - spans.start(i);
            long work = (long) (length * (double) figures.workNs() / figures.wallNs());
            cost += Math.max(0, length - cpuBound(run, spans.start(i), spans.end(i), work, blocked));
        }
        if (findings.matters(cost)) {
            String pool = region.isInCommonPool() ? "the common pool" : "a fork-join pool";
            String evidence =
                    "Its " + Units.count(figures.threads(), "thread") + " slept or waited for " + Units.percent(blocked)
                            + " of its " + Units.time(figures.wallNs()) + ", while other tasks were queued.";
            findings.add(
                    new Finding(
                            Finding.Kind.BLOCKED_FORK_JOIN_POOL,
                            cost,
                            Findings.quoted(figures.name()) + " blocks in " + pool,
                            evidence,
                            Findings.placeOr(region.observed().place(BLOCKED), region.label()),
                            OWN_POOL),
                    spans);
        }
    }

    /** The least time that the cores need. A thread that is ready counts even if another program had its core. */
    private static long cpuBound(Run run, long from, long to, long work, double blocked) {
        return Math.max(run.cpu().needed(from, to), (long) (work * (1 - blocked)))
                / run.cpu().cores();
    }
}
