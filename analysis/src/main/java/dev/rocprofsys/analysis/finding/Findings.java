package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.replay.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks each rule for its suspects, and keeps those whose advice makes a replay faster. */
public final class Findings {
    /** Every program loses a little, and a finding below these would be noise. */
    private static final double LEAST_SHARE = 0.1;

    private static final long LEAST_NANOS = 100_000_000;
    /** Each suspect costs a replay or two. */
    private static final int MAX_SUSPECTS_PER_RULE = 6;

    /** Causes come before their symptoms: threads that queue for a permit also leave cores idle, and fill their pool. */
    private static final List<Function<Run, Stream<Suspect>>> RULES = List.of(
            TimedOutDeadlocks::suspects,
            GcPressure::suspects,
            PinnedThreads::suspects,
            TinyTasks::suspects,
            HotLocks::suspects,
            LimitedResources::suspects,
            ContendedAtomics::suspects,
            BlockedEventLoops::suspects,
            StarvedPools::suspects,
            SlowStages::suspects,
            UnevenSplits::suspects,
            SlowChildren::suspects,
            IdleGpus::suspects,
            UnevenRanks::suspects,
            BlockedPaths::suspects,
            SerialPhases::suspects,
            JitWarmUp::suspects);

    private final Run run;
    private final List<Finding> found = new ArrayList<>();
    private Change accepted = Change.NONE;
    private long acceptedGain;

    private Findings(Run run) {
        this.run = run;
    }

    /** The costliest first. After a deadlock nothing else matters. */
    public static List<Finding> of(Run run) {
        List<Finding> deadlocks = Deadlocks.find(run);
        if (!deadlocks.isEmpty()) {
            return deadlocks;
        }
        Findings findings = new Findings(run);
        CpuQuota.find(run).ifPresent(findings.found::add);
        if (Verdict.canEstimate(run)) {
            suspects(run).forEachOrdered(findings::judge);
        }
        return findings.found.stream()
                .sorted(Comparator.comparingLong(Finding::costNs).reversed())
                .toList();
    }

    /** Those of all rules, with causes before their symptoms. */
    public static Stream<Suspect> suspects(Run run) {
        return RULES.stream().flatMap(rule -> rule.apply(run).limit(MAX_SUSPECTS_PER_RULE));
    }

    static boolean matters(Run run, long nanos) {
        return nanos >= LEAST_NANOS && nanos >= LEAST_SHARE * run.timeline().recorded();
    }

    /** A suspect that gains little once the earlier findings are mended is only another view of those. */
    private void judge(Suspect suspect) {
        long gain = run.estimator().gain(suspect.change());
        if (!matters(run, gain)) {
            return;
        }
        Change together = accepted.and(suspect.change());
        long gainTogether = found.isEmpty() ? gain : run.estimator().gain(together);
        if (gainTogether - acceptedGain >= gain / 2) {
            found.add(suspect.words().get().costing(gain));
            accepted = together;
            acceptedGain = gainTogether;
        }
    }
}
