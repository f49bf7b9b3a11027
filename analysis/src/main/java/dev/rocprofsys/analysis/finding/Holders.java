package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.BitSet;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The threads that others waited for at some sites, and what they did meanwhile. */
final class Holders {
    /** With less of their CPU time in the methods that take a lock, those are only helpers that return with it. */
    private static final double LEAST_INSIDE = 0.2;

    private final Run run;
    private final Tally<CallStack> releases = new Tally<>();
    private final Conduct conduct;
    private boolean hasGaps;

    Holders(Run run, Predicate<WaitSite> sites) {
        this(run, sites, run.graph()::releaserOf);
    }

    /** The function gives for a wait the event in which the holder let go. */
    Holders(Run run, Predicate<WaitSite> sites, IntUnaryOperator lettingGo) {
        this.run = run;
        Slices slices = run.slices();
        Steps steps = run.steps();
        BitSet holding = new BitSet();
        run.stepsAt(sites).forEach(step -> {
            int wait = steps.slice(step);
            Moment release = slices.is(wait, Role.WAIT) ? run.graph().releaseOf(wait) : null;
            if (release != null && steps.to(step) == release.time()) {
                int event = lettingGo.applyAsInt(wait);
                boolean isPassedOn = event != run.graph().releaserOf(wait);
                hasGaps |= isPassedOn;
                addStepsBefore(
                        isPassedOn ? new Moment(slices.track(event), slices.start(event)) : release,
                        slices.start(wait),
                        sites,
                        holding);
                CallStack stack = slices.releaseStack(event);
                if (stack != null) {
                    releases.add(stack, slices.duration(wait));
                }
            }
            for (Portion portion : steps.portions(step)) {
                if (portion.isAt(sites) && portion.waker() != null) {
                    run.graph()
                            .visit(
                                    portion.waker(),
                                    steps.from(step),
                                    steps.to(step),
                                    (other, any, nanos) -> holding.set(other));
                }
            }
        });
        conduct = whileHolding(holding, run.waits().at(sites));
    }

    /** A step may span many short holds, and the work between them. The holds lie in the methods that take or release the lock. */
    private Conduct whileHolding(BitSet steps, Tally<WaitSite> sites) {
        Set<String> locks = sites.keys().stream()
                .filter(site -> site.kind().isForLock())
                .map(WaitSite::target)
                .collect(Collectors.toSet());
        Conduct all = run.conduct(steps.stream());
        if (locks.isEmpty()) {
            return all;
        }
        Tally<WaitSite> anywhere =
                run.waits().at(site -> sites.has(site) || (!site.target().isEmpty() && locks.contains(site.target())));
        Set<String> takers = Stream.concat(
                        anywhere.keys().stream().map(WaitSite::caller),
                        releases.keys().stream().map(CallStack::caller))
                .map(Frame::function)
                .collect(Collectors.toSet());
        Conduct inside = new Conduct(
                run.graph(),
                steps.stream(),
                stack -> stack.frames().stream().anyMatch(frame -> takers.contains(frame.function())));
        return inside.running().total() > LEAST_INSIDE * all.running().total() ? inside : all;
    }

    Conduct conduct() {
        return conduct;
    }

    /** Whether some holders may be missing. A helper that one holder has woken also passes on what others give back. */
    boolean hasGaps() {
        return hasGaps;
    }

    /** With a space before it, or nothing if no holder is known. */
    String sentence() {
        if (conduct.threads().isEmpty()) {
            return "";
        }
        String doing = Words.doing(run, conduct);
        String release = run.places().brief(releases);
        return " Meanwhile "
                + (conduct.threads().size() == 1
                        ? Words.threads(conduct.threads()) + " held it, "
                        : "its holders were ")
                + doing + (release.isEmpty() || doing.contains(release) ? "" : ", and let go in " + release) + ".";
    }

    /** Goes back to the start of the wait, or to the holder's own wait for its turn. */
    private void addStepsBefore(Moment release, long since, Predicate<WaitSite> sites, BitSet holding) {
        Steps steps = run.steps();
        int step = run.graph().stepAt(release.track(), release.time() - 1);
        for (;
                step >= 0 && steps.track(step) == release.track() && steps.to(step) > since && !holding.get(step);
                step--) {
            if (run.slices().is(steps.slice(step), Role.WAIT)
                    && sites.test(run.slices().waitOf(steps.slice(step)).site())) {
                return;
            }
            holding.set(step);
        }
    }
}
