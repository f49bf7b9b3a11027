package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Locks;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Set;
import java.util.regex.Pattern;

/** A lock costs the waits of its threads, but no more than the cores that those waits leave idle. */
final class HotLock {
    /** Sampled waits are scattered over the time of contention. */
    private static final long SLACK_NANOS = 300_000_000;

    private static final Pattern SPINNING = Pattern.compile("ObjectMonitor::");

    private HotLock() {}

    static void find(Findings findings) {
        Run run = findings.run;
        Locks locks = run.locks();
        Intervals spans = findings.stillOpen(locks.spans().closingGaps(SLACK_NANOS));
        int contenders = Math.max(2, locks.waitingThreads().size());
        long useful = run.timeline()
                .samples(Samples.Source.CPU)
                .filter(sample ->
                        spans.contains(sample.time()) && sample.stack().hasJava())
                .filter(sample -> !sample.stack().calls(SPINNING))
                .mapToLong(Samples.Sample::weight)
                .sum();
        long cost = Math.min(
                locks.waitNanos() / contenders,
                spans.total() - useful / Math.min(contenders, run.cpu().cores()));
        Intervals earlier = findings.stillOpen(findings.beforeSampling(spans, allStarted(run, locks.waitingThreads())));
        long observed = spans.closingGaps(run.timeline().wall()).total();
        cost += Findings.part(earlier.total(), cost / (double) Math.max(1, observed));
        if (!findings.matters(cost)) {
            return;
        }
        Locks.Site site = locks.sites().get(0);
        String title = "Threads queue for a lock" + (site.lock().isEmpty() ? "" : " on " + site.lock());
        String evidence =
                Units.count(locks.waitingThreads().size(), "thread") + " waited " + Units.time(locks.waitNanos())
                        + " for locks within " + Units.time(spans.total()) + ", "
                        + Units.percent(site.waitNs(), locks.waitNanos())
                        + " of it at one place."
                        + (useful == 0
                                ? ""
                                : " Meanwhile " + Units.rounded(useful / (double) spans.total()) + " of "
                                        + Units.count(run.cpu().cores(), "core") + " did work.");
        String advice = "Do the slow work outside the lock, or split the lock by key, as ConcurrentHashMap does.";
        findings.add(
                new Finding(Finding.Kind.HOT_LOCK, cost, title, evidence, locks.place(), advice), spans.union(earlier));
    }

    /** When the last of those threads started. */
    private static long allStarted(Run run, Set<Track> threads) {
        return threads.stream()
                .filter(track -> track.first() < track.limit())
                .mapToLong(track -> run.slices().start(track.first()))
                .max()
                .orElse(Long.MAX_VALUE);
    }
}
