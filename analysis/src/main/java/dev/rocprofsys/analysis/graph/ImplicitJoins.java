package dev.rocprofsys.analysis.graph;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Adds the edges that no trace shows. A {@code get} of a finished future does not wait, but might in a replay. So
 * whatever a thread has started is taken to be needed by that thread's next wait for completion, or else by its end.
 * That can only make a gain smaller. What timers and idle threads start is needed by nobody.
 */
final class ImplicitJoins {
    private final GraphDraft graph;
    private final Steps steps;
    private final int finish;
    /** For a strand, the nearest of its ancestors that outlived it, or the main thread. */
    private final Map<Strand, Strand> owners = new HashMap<>();

    private final Map<Strand, Boolean> idlers = new HashMap<>();

    private ImplicitJoins(GraphDraft graph, int finish) {
        this.graph = graph;
        this.steps = graph.steps;
        this.finish = finish;
    }

    static void addTo(GraphDraft graph, int finish) {
        ImplicitJoins joins = new ImplicitJoins(graph, finish);
        graph.steps.strands().stream()
                .filter(strand -> joins.endOf(strand) <= graph.steps.to(finish))
                .sorted(Comparator.comparingLong(joins::endOf))
                .forEachOrdered(joins::join);
    }

    private void join(Strand strand) {
        Strand parent = strand.parent;
        if (parent == null || strand.timer > 0 || strand == steps.strand(finish)) {
            return;
        }
        Strand owner = parent;
        while (owner != null && endOf(owner) < endOf(strand) && owner.parent != null && !isIdler(owner)) {
            owner = owners.get(owner);
        }
        if (owner == null || owner == strand || isIdler(owner)) {
            return;
        }
        owners.put(strand, owner);
        if (!isIdler(strand)
                && (endOf(strand) < graph.timeline.end() || !strand.track().isThread())) {
            steps.addEdge(strand.done, joinPoint(owner, endOf(strand)));
        }
    }

    private int joinPoint(Strand owner, long time) {
        int from = steps.firstEndingFrom(time, owner.first, owner.limit);
        int index = graph.joinPoints.countBelow(from);
        int point = index < graph.joinPoints.size() ? (int) graph.joinPoints.get(index) : owner.limit;
        if (point < owner.limit) {
            return point;
        }
        return owner.parent == null || endOf(owner) < time ? finish : owner.done;
    }

    /** Whether the strand is a thread, or a task that lasts as one does, and mostly waits for a timer or for work. */
    private boolean isIdler(Strand strand) {
        return strand.parent != null
                && (strand.pool == null || graph.states.isInLoop(strand.slice()))
                && idlers.computeIfAbsent(strand, unused -> {
                    long idle = strand.steps()
                            .mapToLong(step -> steps.nanos(step, State.IDLE)
                                    + steps.nanos(step, State.PACED)
                                    + steps.nanos(step, State.UNEXPLAINED))
                            .sum();
                    return idle > (endOf(strand) - steps.from(strand.first)) / 2;
                });
    }

    private long endOf(Strand strand) {
        return steps.to(strand.done);
    }
}
