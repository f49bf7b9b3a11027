package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.measure.Waits;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The program waits for a child process. The change takes the child's time off the path. */
final class SlowChildren {
    private static final int MAX_COMMAND = 160;

    private SlowChildren() {}

    static Stream<Suspect> suspects(Run run) {
        Slices slices = run.slices();
        return Child.all(slices, run.path()).stream()
                .filter(child -> Findings.matters(run, child.criticalNs()))
                .map(child -> {
                    IntPredicate isChild = slice -> slices.is(slice, Role.CHILD_PROCESS)
                            && slices.name(slice).equals(child.name());
                    IntPredicate ofChild = step -> isChild.test(run.steps().slice(step));
                    // Reads of its output before the last are waits for the child too.
                    Change change = Change.scaling(State.BLOCKED, step -> ofChild.test(step) ? 0 : 1)
                            .and(Change.withoutWaitsAt(site -> site.kind() == WaitKind.FILE_READ
                                    && site.target().isEmpty()));
                    return new Suspect(
                            change, () -> describe(run, child, isChild, Extent.of(run.steps(), run.steps(ofChild))));
                });
    }

    private static Finding describe(Run run, Child child, IntPredicate isChild, Extent extent) {
        Slices slices = run.slices();
        Tally<WaitSite> waiters = new Tally<>();
        slices.with(Role.WAIT).forEach(wait -> {
            Moment release = run.graph().releaseOf(wait);
            if (release != null && isChild.test(slices.at(release.track(), release.time() - 1))) {
                waiters.add(slices.waitOf(wait).site(), slices.duration(wait));
            }
        });
        return new Finding(
                Finding.Kind.SLOW_CHILD,
                "The program waits for the child "
                        + Words.quoted(child.name().substring(EventNames.PROCESS_PREFIX.length())),
                (child.count() == 1 ? "It ran for " : "Its " + Units.count(child.count()) + " runs took ")
                        + Units.time(child.wallNs()) + ", and " + Units.time(child.criticalNs())
                        + " of that is on the critical path." + commandOf(child),
                run.places().of(Waits.stacksOf(waiters)),
                "Start it sooner and wait for it later, or run several at once. If it is a JVM, FOLLOW_CHILDREN shows inside it.",
                extent);
    }

    private static String commandOf(Child child) {
        String command = child.command();
        return command.isEmpty()
                ? ""
                : (child.count() == 1 ? " Its command: " : " The longest: ")
                        + (command.length() > MAX_COMMAND ? command.substring(0, MAX_COMMAND) + "..." : command);
    }
}
