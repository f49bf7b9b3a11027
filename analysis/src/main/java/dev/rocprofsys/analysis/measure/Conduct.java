package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What some steps spend their time on. */
public final class Conduct {
    private final Tally<State> states = new Tally<>();
    private final Tally<Track> threads = new Tally<>();
    private final Tally<CallStack> running = new Tally<>();
    private final Tally<WaitSite> blocked = new Tally<>();

    public Conduct(WaitGraph graph, IntStream chosen) {
        this(graph, chosen, stack -> true);
    }

    /** Of the samples, it takes only those with such stacks. */
    public Conduct(WaitGraph graph, IntStream chosen, Predicate<CallStack> wanted) {
        Steps steps = graph.steps();
        chosen.forEach(step -> {
            long length = steps.to(step) - steps.from(step);
            threads.add(steps.track(step), length);
            steps.visit(step, length, (any, portion, nanos) -> {
                states.add(portion.state(), nanos);
                if (portion.state() == State.BLOCKED && portion.site() != null) {
                    blocked.add(portion.site(), nanos);
                }
            });
            steps.track(step).samples(Samples.Source.CPU).between(steps.from(step), steps.to(step)).stream()
                    .filter(sample -> !sample.stack().isInAgent()
                            && !sample.stack().isSpinning()
                            && !sample.stack().isUnsampled()
                            && wanted.test(sample.stack()))
                    .forEach(sample -> running.add(sample.stack(), sample.weight()));
        });
    }

    public long nanos(State... wanted) {
        return Arrays.stream(wanted).mapToLong(states::get).sum();
    }

    /** Of the time that is not a pool's idling. */
    public double share(State... wanted) {
        return nanos(wanted) / (double) Math.max(1, states.total() - states.get(State.IDLE));
    }

    /** Whether more of the time goes into sleep and I/O than into computing. */
    public boolean mostlyBlocks() {
        return nanos(State.BLOCKED) > nanos(State.RUNNING);
    }

    /** The one with most time first. */
    public List<Track> threads() {
        return threads.ranked();
    }

    public Tally<CallStack> running() {
        return running;
    }

    public Tally<WaitSite> blockedSites() {
        return blocked;
    }

    public Tally<CallStack> blocked() {
        return Waits.stacksOf(blocked);
    }

    /** The stacks of whichever takes more of the time. */
    public Tally<CallStack> mainStacks() {
        return mostlyBlocks() ? blocked() : running;
    }
}
