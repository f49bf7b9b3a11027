package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.ThreadTimes;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The threads that wait for work nowhere but in {@code select}. Those of Jetty select too, and are free to block. */
public final class EventLoops {
    private static final double MOSTLY = 0.98;

    /** How one loop spent the time in which requests came. The rest of that time it was idle. */
    public record Use(String name, double working, double blocked) {}

    private final WaitGraph graph;
    private final Set<Track> loops = new LinkedHashSet<>();

    EventLoops(WaitGraph graph) {
        this.graph = graph;
        for (Track track : graph.timeline().tracks()) {
            List<ThreadTimes> times = graph.habits(track).isEventLoop() ? track.times() : List.of();
            long select = times.stream().mapToLong(ThreadTimes::select).max().orElse(0);
            if (select
                    > MOSTLY * times.stream().mapToLong(ThreadTimes::idle).max().orElse(0)) {
                loops.add(track);
            }
        }
    }

    public boolean include(Track track) {
        return loops.contains(track);
    }

    /** The busiest first. */
    List<Use> uses(long from, long to) {
        List<Use> uses = new ArrayList<>();
        for (Track loop : loops) {
            Tally<State> states = new Tally<>();
            long[] blocked = {0};
            graph.visit(loop, from, to, (step, portion, nanos) -> {
                states.add(portion.state(), nanos);
                blocked[0] += portion.site() != null && portion.state() != State.READY ? nanos : 0;
            });
            if (states.total() > 0) {
                double working = states.share(State.RUNNING) + states.share(State.READY);
                uses.add(new Use(loop.name(), working, blocked[0] / (double) states.total()));
            }
        }
        uses.sort(Comparator.comparingDouble(use -> -use.working - use.blocked));
        return uses;
    }
}
