package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Collector;
import dev.rocprofsys.analysis.measure.Place;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.Set;
import java.util.stream.Collectors;

/** Garbage costs its pauses, and the time that the critical path spends in making it. */
final class GcPressure {
    /** A line with less of the allocated bytes is not a site. */
    private static final double LEAST_SITE_SHARE = 0.05;

    private GcPressure() {}

    static void find(Findings findings) {
        Run run = findings.run;
        Set<TracedProcess> onPath =
                run.path().legs().keySet().stream().map(Track::process).collect(Collectors.toSet());
        Intervals pauses = run.timeline()
                .intervalsOf(run.slices()
                        .with(Role.GC_PAUSE)
                        .filter(pause ->
                                onPath.contains(run.slices().track(pause).process())));
        findings.explain(pauses);
        if (!findings.matters(pauses.total())) {
            return;
        }
        Tally<CallStack> allocations = Collector.allocations(run.timeline());
        Intervals allocating = allocating(run, allocations).minus(pauses);
        Intervals earlier =
                findings.beforeSampling(allocating, run.timeline().start()).minus(pauses);
        long sampled =
                allocating.closingGaps(run.timeline().wall()).minus(pauses).total();
        long making =
                allocating.total() + Findings.part(earlier.total(), allocating.total() / (double) Math.max(1, sampled));
        Collector collector = Collector.of(run.timeline());
        String evidence = Units.count(collector.pauses(), "pause") + " took " + Units.time(pauses.total())
                + ", the longest " + Units.time(collector.maxPauseNs()) + ".";
        if (!collector.allocationSites().isEmpty()) {
            Collector.Site site = collector.allocationSites().get(0);
            evidence += " Allocating took about "
                    + Units.time(making) + " more. The largest site makes "
                    + Units.percent(site.bytes(), collector.allocatedBytes()) + " of the "
                    + Units.bytes(collector.allocatedBytes()) + " that were sampled, as " + site.type() + ".";
        }
        String advice = collector.mainCause().equals("System.gc()")
                ? "Remove the calls of System.gc(), or run with -XX:+DisableExplicitGC."
                : "Allocate less there: reuse objects, or use arrays of primitives. A larger heap makes pauses rarer.";
        findings.add(
                new Finding(
                        Finding.Kind.GC_PRESSURE,
                        pauses.total() + making,
                        "Garbage collection stops the program",
                        evidence,
                        Place.of(allocations),
                        advice),
                allocating.union(earlier));
    }

    /** The path's CPU samples that are at the very line of a large site, or in the method of the JDK that allocates. */
    private static Intervals allocating(Run run, Tally<CallStack> allocations) {
        Tally<Frame> sites = new Tally<>();
        allocations.ranked().forEach(stack -> sites.add(siteOf(stack), allocations.get(stack)));
        Intervals.Builder spans = new Intervals.Builder();
        run.path().legs().forEach((track, legs) -> {
            long covered = Long.MIN_VALUE;
            for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
                if (legs.contains(sample.time()) && sites.share(siteOf(sample.stack())) >= LEAST_SITE_SHARE) {
                    // Samples come at uneven steps, and spans that overlapped would lose weight.
                    long from = Math.max(covered, sample.time() - sample.weight());
                    covered = from + sample.weight();
                    spans.add(from, covered);
                }
            }
        });
        return spans.build().intersect(run.timeline().span());
    }

    private static Frame siteOf(CallStack stack) {
        Frame method = stack.method();
        return method.equals(stack.caller()) ? method : new Frame(method.function(), 0);
    }
}
