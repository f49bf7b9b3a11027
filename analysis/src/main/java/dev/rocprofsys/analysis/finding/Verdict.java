package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.List;

/** What a report comes to. Only {@link #HEALTHY} and {@link #PACED} say that nothing is wrong. */
public enum Verdict {
    FINDINGS,
    HEALTHY,
    /** The run took as long as its load did, which came from a timer or from outside. */
    PACED,
    /** Too much of the run is unexplained for an estimate. */
    UNKNOWN;

    public static Verdict of(Run run, List<Finding> findings) {
        if (!findings.isEmpty()) {
            return FINDINGS;
        } else if (!canEstimate(run)
                || hiddenBesideThePath(run) > run.timeline().wall() / 2) {
            return UNKNOWN;
        }
        return !run.estimator().isSaturated() && run.path().states().share(State.PACED) > 0.5 ? PACED : HEALTHY;
    }

    /** Whether gains and scaling can be given. */
    public static boolean canEstimate(Run run) {
        // The last thread may only be watching others that are known to be the limit.
        Moment finish = run.graph().finish();
        long[] unexplained = {run.estimator().isSaturated() ? 0 : run.path().unexplained()};
        run.path().visit((step, portion, nanos) -> {
            if (run.estimator().isSaturated()
                    && portion.state() == State.UNEXPLAINED
                    && finish != null
                    && run.steps().track(step) != finish.track()) {
                unexplained[0] += nanos;
            }
        });
        return run.estimator().reproducesTheRun()
                && unexplained[0] - run.timeline().silence().total()
                        < run.timeline().recorded() / 2;
    }

    /** A sentence or two that stand in for findings, or nothing if there are some. */
    public String explain(Run run) {
        return switch (this) {
            case FINDINGS -> "";
            case HEALTHY -> "No findings: none of the known faults costs a tenth of the run.";
            case PACED ->
                "No findings: the program keeps up with its load. For "
                        + Units.percent(run.path().states().share(State.PACED))
                        + " of the run it waits for a timer or for input" + where(run, State.PACED) + ".";
            case UNKNOWN -> "No answer: " + whatIsMissing(run);
        };
    }

    /** If the path only waits for a timer, the unseen waits of working threads may be the program's real limit. */
    private static long hiddenBesideThePath(Run run) {
        Steps steps = run.steps();
        return run.path().states().share(State.PACED) < 0.5
                ? 0
                : run.steps(step -> 10 * steps.nanos(step, State.RUNNING) > steps.to(step) - steps.from(step))
                        .mapToLong(step -> steps.nanos(step, State.UNEXPLAINED))
                        .sum();
    }

    private static String whatIsMissing(Run run) {
        Timeline timeline = run.timeline();
        String advice = !timeline.hasAllWaits()
                ? " Record it again with this release and default settings."
                : timeline.gaps().any()
                        ? " Record a whole run, without the gaps that the notes name."
                        : " Mark the hand-off there with Profiler.handOff and takeOver, or let the causal command measure what matters.";
        if (canEstimate(run)) {
            return "threads that compute were also off the CPU for " + Units.time(hiddenBesideThePath(run))
                    + " in waits that the trace does not show, as in native code or at a monitor."
                    + " Record it with SAMPLING_REALTIME=on to see where.";
        } else if (run.path().unexplained() < timeline.wall() / 2) {
            return "a replay of the trace does not reproduce the run, so it lacks some of what the threads waited for."
                    + advice;
        }
        return Units.percent(run.path().unexplained(), timeline.wall())
                + " of the critical path waits for something that the trace does not show"
                + where(run, State.UNEXPLAINED) + "." + advice;
    }

    private static String where(Run run, State state) {
        Tally<WaitSite> sites = new Tally<>();
        run.path().visit((step, portion, nanos) -> {
            if (portion.state() == state && portion.site() != null) {
                sites.add(portion.site(), nanos);
            }
        });
        return sites.total() < run.path().states().get(state) / 2 ? "" : Words.in(run, Waits.stacksOf(sites));
    }
}
