package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Applies the rules. Time that one of them has explained is not offered to those after it. */
public final class Findings {
    /** Every program loses a little, and a finding below these would be noise. */
    private static final double LEAST_SHARE = 0.1;

    private static final long LEAST_NANOS = 100_000_000;

    private static final long FIRST_SAMPLES_NANOS = 300_000_000;
    private static final long MAX_UNSAMPLED_NANOS = 1_000_000_000;

    final Run run;
    final Stakes stakes;

    private final List<Finding> found = new ArrayList<>();
    private Intervals explained;

    private Findings(Run run) {
        this.run = run;
        this.stakes = new Stakes(run);
        this.explained = run.timeline().silence();
    }

    /** The costliest first. */
    public static List<Finding> of(Run run) {
        Findings findings = new Findings(run);
        GcPressure.find(findings);
        HotLock.find(findings);
        TinyTasks.find(findings);
        StarvedPools.find(findings);
        UnevenSplits.find(findings);
        UnevenThreads.find(findings);
        OutsideTheJvm.find(findings);
        SerialPhases.find(findings);
        return findings.found.stream()
                .sorted(Comparator.comparingLong(Finding::costNs).reversed())
                .toList();
    }

    boolean matters(long cost) {
        return cost >= LEAST_NANOS && cost >= LEAST_SHARE * run.timeline().recorded();
    }

    /** What that many busy threads would gain in those spans. The cores that the JIT compiler has are not free. */
    long gainFromSharing(Intervals spans, int threads) {
        int cores = run.cpu().cores();
        long gain = run.activity().idle(spans, Math.min(threads, cores));
        if (!matters(gain)) {
            return gain;
        }
        Timeline timeline = run.timeline();
        Intervals slack =
                spans.intersect(run.activity().busy().where(timeline.start(), timeline.end(), busy -> busy < cores));
        long compiling = (long) (run.cpu().compiling(slack) * slack.total() / cores);
        return Math.min(gain, run.activity().idle(spans, cores) - compiling);
    }

    Intervals stillOpen(Intervals spans) {
        return spans.minus(explained);
    }

    void explain(Intervals spans) {
        explained = explained.union(spans);
    }

    void add(Finding finding) {
        found.add(finding);
    }

    void add(Finding finding, Intervals explains) {
        add(finding);
        explain(explains);
    }

    /**
     * Sampling starts a moment after the program. What its first samples already show is taken to have gone on since
     * the given time, and this is that stretch. What was seen for less than that may be a stray sample, and proves none.
     */
    Intervals beforeSampling(Intervals seen, long since) {
        Intervals sampled = run.cpu().sampled();
        if (seen.size() == 0 || sampled.size() == 0 || seen.start(0) > sampled.start(0) + FIRST_SAMPLES_NANOS) {
            return Intervals.NONE;
        }
        Intervals stretch = Intervals.of(Math.max(since, sampled.start(0) - MAX_UNSAMPLED_NANOS), seen.start(0));
        return seen.closingGaps(run.timeline().wall()).total() < stretch.total() ? Intervals.NONE : stretch;
    }

    /** Without samples, the name of a slice is the nearest thing to a place. */
    static List<String> placeOr(List<String> sampled, Label label) {
        if (!sampled.isEmpty()) {
            return sampled;
        }
        String code = label.name().replaceFirst("^(task|parallel) ", "");
        return List.of(label.detail().isEmpty() ? code : label.detail() + "." + code);
    }

    /** Never more than the whole, which a double may round upwards. */
    static long part(long whole, double share) {
        return Math.min(whole, (long) (whole * share));
    }

    static String quoted(String name) {
        return '"' + name + '"';
    }
}
