package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Collector;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.stream.Stream;

/** The collector stops the program. The change removes the pauses, and the CPU time at the large allocation sites. */
final class GcPressure {
    /** A line with less of the allocated bytes is not a site. */
    private static final double LEAST_SITE_SHARE = 0.05;

    private static final Change NO_PAUSES = new Change() {
        @Override
        public double pauses() {
            return 0;
        }
    };

    private GcPressure() {}

    static Stream<Suspect> suspects(Run run) {
        Collector collector = Collector.of(run.timeline());
        Tally<WaitSite> calls = run.waits().at(site -> site.kind() == WaitKind.COLLECTION);
        if (!Findings.matters(run, Math.max(collector.pauseNs(), calls.total()))) {
            return Stream.empty();
        } else if (collector.mainCause().equals("System.gc()") || calls.total() > collector.pauseNs() / 2) {
            return Stream.of(new Suspect(NO_PAUSES, () -> ofCalls(run, collector, Waits.stacksOf(calls))));
        }
        Tally<CallStack> allocations = Collector.allocations(run.timeline());
        double[] allocating = allocatingShares(run, allocations);
        Change change = NO_PAUSES.and(
                Change.scalingCpu(step -> 1 - allocating[run.steps().track(step).index()]));
        return Stream.of(new Suspect(change, () -> ofGarbage(run, collector, allocations)));
    }

    private static Finding ofCalls(Run run, Collector collector, Tally<CallStack> callers) {
        return new Finding(
                Finding.Kind.GC_PRESSURE,
                "Calls of System.gc() stop the program",
                pauses(collector) + (callers.total() == 0 ? "" : " The calls are" + Words.in(run, callers) + "."),
                run.places().of(callers),
                "Remove the calls, or run with -XX:+DisableExplicitGC.",
                extent(run));
    }

    private static Finding ofGarbage(Run run, Collector collector, Tally<CallStack> allocations) {
        String evidence = pauses(collector);
        if (!collector.allocationSites().isEmpty()) {
            Collector.Site site = collector.allocationSites().get(0);
            evidence += " The largest site makes " + Units.percent(site.bytes(), collector.allocatedBytes())
                    + " of the " + Units.bytes(collector.allocatedBytes()) + " that were sampled, as " + site.type()
                    + ".";
        }
        return new Finding(
                Finding.Kind.GC_PRESSURE,
                "Garbage collection stops the program",
                evidence,
                run.places().of(allocations),
                "Allocate less there: reuse objects, or use arrays of primitives. A larger heap makes pauses rarer.",
                extent(run));
    }

    private static String pauses(Collector collector) {
        return Units.count(collector.pauses(), "pause") + " took " + Units.time(collector.pauseNs()) + ", the longest "
                + Units.time(collector.maxPauseNs()) + ".";
    }

    private static Extent extent(Run run) {
        return Extent.of(run.steps(), run.steps(step -> run.steps().nanos(step, State.PAUSED) > 0));
    }

    /** For each track, the share of its CPU samples at the very line of a large site, or in the JDK's method that allocates. */
    private static double[] allocatingShares(Run run, Tally<CallStack> allocations) {
        Tally<Frame> sites = new Tally<>();
        allocations.keys().forEach(stack -> sites.add(siteOf(stack), allocations.get(stack)));
        return run.timeline().tracks().stream()
                .mapToDouble(track -> {
                    Tally<Boolean> atSite = new Tally<>();
                    track.samples(Samples.Source.CPU).all().stream()
                            .filter(sample -> !run.graph().pauses(track).contains(sample.time()))
                            .forEach(sample -> atSite.add(
                                    sites.share(siteOf(sample.stack())) >= LEAST_SITE_SHARE, sample.weight()));
                    return atSite.share(true);
                })
                .toArray();
    }

    private static Frame siteOf(CallStack stack) {
        Frame method = stack.method();
        return method.equals(stack.caller()) ? method : new Frame(method.function(), 0);
    }
}
