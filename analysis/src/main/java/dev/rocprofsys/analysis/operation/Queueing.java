package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** When an operation waited in one queue, and the threads that took it out. */
public final class Queueing {
    /** Each costs a look at every worker. */
    private static final int MOST_STRETCHES = 200;

    private final WaitGraph graph;
    private final Set<Track> workers = new HashSet<>();
    private final Intervals.Builder waits = new Intervals.Builder();
    private @Nullable Intervals merged;

    Queueing(WaitGraph graph) {
        this.graph = graph;
    }

    void add(Track worker, long from, long to) {
        workers.add(worker);
        waits.add(from, to);
    }

    public boolean isForVirtualThreads() {
        return workers.stream().allMatch(worker -> worker.tid() == 0);
    }

    /** The share of that time in which the workers had nothing to do. It is 1 if nothing is known of them. */
    public double idleShare() {
        Tally<State> states = new Tally<>();
        visit((step, portion, nanos) -> states.add(portion.state(), nanos));
        return states.total() == 0 ? 1 : states.share(State.IDLE);
    }

    public IntStream stepsOfWorkers() {
        BitSet steps = new BitSet();
        visit((step, portion, nanos) -> steps.set(step));
        return steps.stream();
    }

    /** Visits the longest stretches in which something was queued. */
    private void visit(Steps.PortionVisitor visitor) {
        merged = merged != null ? merged : waits.build();
        Intervals all = merged;
        IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> all.start(index) - all.end(index)))
                .limit(MOST_STRETCHES)
                .forEach(index ->
                        workers.forEach(worker -> graph.visit(worker, all.start(index), all.end(index), visitor)));
    }
}
