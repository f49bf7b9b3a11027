package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** A thread that serves many connections blocks. The change moves the blocking calls to other threads. */
final class BlockedEventLoops {
    private BlockedEventLoops() {}

    static Stream<Suspect> suspects(Run run) {
        Steps steps = run.steps();
        IntPredicate onLoop = step -> run.graph().habits(steps.track(step)).isEventLoop();
        Tally<WaitSite> sites = new Tally<>();
        run.graph().visit(run.steps(onLoop), (step, portion, nanos) -> {
            if (portion.site() != null && blocks(portion)) {
                sites.add(portion.site(), nanos);
            }
        });
        if (!Findings.matters(run, sites.total())) {
            return Stream.empty();
        }
        Change change = new Change() {
            @Override
            public double delay(int step, Portion portion) {
                return onLoop.test(step) && portion.site() != null && blocks(portion) ? 0 : 1;
            }
        };
        return Stream.of(new Suspect(change, () -> {
            Extent extent = Extent.of(steps, run.stepsAt(sites::has).filter(onLoop));
            Tally<CallStack> stacks = Waits.stacksOf(sites);
            return new Finding(
                    Finding.Kind.BLOCKED_EVENT_LOOP,
                    "The event loop " + Words.quoted(extent.threads().get(0).name()) + " blocks",
                    "It spent " + Units.time(sites.total()) + " " + Words.blocking(sites) + Words.in(run, stacks)
                            + ", and served none of its connections meanwhile.",
                    run.places().of(stacks),
                    "Hand the blocking call to a pool of workers or to a virtual thread.",
                    extent);
        }));
    }

    private static boolean blocks(Portion portion) {
        return portion.state() == State.BLOCKED
                || (portion.state() == State.WAITING
                        && portion.isAt(site -> site.kind() == WaitKind.FUTURE || site.kind() == WaitKind.STAGE));
    }
}
