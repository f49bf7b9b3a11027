package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Units;
import java.util.List;

/** Threads that have finished their part wait for one that has not. An even split would use their idle time. */
final class UnevenSplits {
    private static final String ADVICE = "Split the work into more and smaller tasks, and start the largest first.";

    /** In a shorter region, the time goes into waking the workers. */
    private static final long SHORT_REGION_NANOS = 200_000;

    private UnevenSplits() {}

    static void find(Findings findings) {
        for (Region region : findings.run.regions().all()) {
            if (findings.matters(region.figures().wallNs()) && region.figures().tasks() > 0) {
                judge(findings, region);
            }
        }
        for (Pool pool : findings.run.pools().all()) {
            if (findings.matters(pool.figures().workNs()) && pool.figures().threads() > 1) {
                judge(findings, pool);
            }
        }
    }

    private static void judge(Findings findings, Region region) {
        Region.Figures figures = region.figures();
        Intervals spans = findings.stillOpen(region.spans().intersect(findings.stakes.of(region)));
        long cost = findings.gainFromSharing(spans, figures.threads());
        if (!findings.matters(cost)) {
            return;
        }
        String name = Findings.quoted(figures.name());
        long each = figures.wallNs() / figures.count();
        String efficiency = " kept " + Units.count(figures.threads(), "thread") + " "
                + Units.percent(figures.efficiency()) + " busy";
        List<String> place = Findings.placeOr(region.observed().runningPlace(), region.label());
        Finding finding = each < SHORT_REGION_NANOS
                ? new Finding(
                        Finding.Kind.TINY_TASKS,
                        cost,
                        name + " is too short to run in parallel",
                        "It ran " + Units.count(figures.count(), "time") + " for " + Units.time(each) + " each, and"
                                + efficiency + ".",
                        place,
                        "Make it sequential, and the loop around it parallel.")
                : new Finding(
                        Finding.Kind.UNEVEN_SPLIT,
                        cost,
                        name + " splits its work unevenly",
                        "It" + efficiency + " for " + Units.time(figures.wallNs()) + "."
                                + sizes(figures.tasks(), figures.taskMaxNs(), figures.taskP50Ns()),
                        place,
                        ADVICE);
        findings.add(finding, spans);
    }

    /** A burst in which no two tasks overlap is serial work, and no split at all. */
    private static void judge(Findings findings, Pool pool) {
        Run run = findings.run;
        Pool.Figures figures = pool.figures();
        Bursts bursts = new Bursts(pool, run.timeline());
        Intervals.Builder split = new Intervals.Builder();
        for (int i = 0; i < bursts.spans.size(); i++) {
            if (bursts.work[i] > bursts.running.area(bursts.spans.start(i), bursts.spans.end(i), 1)) {
                split.add(bursts.spans.start(i), bursts.spans.end(i));
            }
        }
        Intervals spans = findings.stillOpen(
                split.build().intersect(findings.stakes.of(pool).minus(findings.stakes.idle())));
        int threads = Math.min(figures.threads(), run.cpu().cores());
        long cost = findings.gainFromSharing(spans, threads);
        if (findings.matters(cost)) {
            String evidence = "It kept " + Units.count(threads, "core") + " "
                    + Units.percent(spans.total() - run.activity().idle(spans, threads), spans.total()) + " busy for "
                    + Units.time(spans.total())
                    + "." + sizes(figures.tasks(), figures.taskMaxNs(), figures.taskP50Ns())
                    + pool.observed().runningParts();
            findings.add(
                    new Finding(
                            Finding.Kind.UNEVEN_SPLIT,
                            cost,
                            "The work of the pool " + Findings.quoted(figures.name()) + " is split unevenly",
                            evidence,
                            Findings.placeOr(pool.observed().runningPlace(), pool.mainTask()),
                            ADVICE),
                    spans);
        }
    }

    private static String sizes(long tasks, long longest, long median) {
        return " Of its " + Units.count(tasks, "task") + " the longest took " + Units.time(longest)
                + ", and the median " + Units.time(median) + ".";
    }
}
