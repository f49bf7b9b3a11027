package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A path, summed by name, by thread, by state and by step. */
public final class CriticalPath {
    /**
     * The time of one name.
     *
     * @param kind that of most of its time
     * @param unexplainedNs the part in which it waited for something that the trace does not show
     */
    public record Entry(String name, long ns, Segment.Kind kind, long unexplainedNs) {}

    /** The time of one thread, or of another track. */
    public record OnThread(String name, long ns) {}

    private static final class Sum {
        final Tally<Segment.Kind> byKind = new Tally<>();
        double unexplained;
    }

    private final WaitGraph graph;
    private final Route route;
    private final Steps steps;
    private final Map<String, Sum> sums = new LinkedHashMap<>();
    private final Tally<Track> threads = new Tally<>();
    private final Tally<State> states = new Tally<>();
    private final Longs bySteps;

    // The step of the latest segment, which mostly has the next one too.
    private int step = Steps.NONE;
    private double unexplainedShare;

    public CriticalPath(WaitGraph graph, Route route) {
        this.graph = graph;
        this.route = route;
        this.steps = graph.steps();
        this.bySteps = Longs.zeros(steps.size());
        route.forEach(this::add);
        visit((any, portion, nanos) -> states.add(portion.state(), nanos));
    }

    public Route route() {
        return route;
    }

    /** The largest first. */
    public List<Entry> entries() {
        return sums.entrySet().stream()
                .map(entry -> {
                    Sum sum = entry.getValue();
                    return new Entry(
                            entry.getKey(),
                            sum.byKind.total(),
                            sum.byKind.largestOr(Segment.Kind.CODE),
                            Math.min(sum.byKind.total(), Math.round(sum.unexplained)));
                })
                .sorted(Comparator.comparingLong(Entry::ns).reversed())
                .toList();
    }

    /** The largest first. Threads of one name are summed. */
    public List<OnThread> threads() {
        Tally<String> names = new Tally<>();
        threads.ranked().forEach(track -> names.add(track.name(), threads.get(track)));
        return names.ranked().stream()
                .map(name -> new OnThread(name, names.get(name)))
                .toList();
    }

    public boolean crosses(Track track) {
        return threads.has(track);
    }

    public Tally<State> states() {
        return states;
    }

    public long unexplained() {
        return entries().stream().mapToLong(Entry::unexplainedNs).sum();
    }

    /** The steps that the path goes through, in the order of their numbers. */
    public IntStream steps() {
        return IntStream.range(0, bySteps.size()).filter(any -> bySteps.get(any) > 0);
    }

    public long nanosIn(int anyStep) {
        return bySteps.get(anyStep);
    }

    /** Divides the path's time in steps, which leaves out its hand-offs. */
    public void visit(Steps.PortionVisitor visitor) {
        steps().forEach(any -> steps.visit(any, bySteps.get(any), visitor));
    }

    private void add(Segment segment) {
        Sum sum = sums.get(segment.name());
        sum = sum != null ? sum : sums.computeIfAbsent(segment.name(), name -> new Sum());
        sum.byKind.add(segment.kind(), segment.duration());
        threads.add(segment.track(), segment.duration());
        State state = segment.state();
        if (state != null) {
            states.add(state, segment.duration());
            sum.unexplained += state == State.UNEXPLAINED ? segment.duration() : 0;
            return;
        }
        for (long time = segment.to(); time > segment.from() && findStep(segment.track(), time - 1); ) {
            long from = Math.max(segment.from(), steps.from(step));
            bySteps.increase(step, time - from);
            sum.unexplained += unexplainedShare * (time - from);
            time = from;
        }
    }

    private boolean findStep(Track track, long time) {
        if (step == Steps.NONE || time < steps.from(step) || time >= steps.to(step) || steps.track(step) != track) {
            step = graph.stepAt(track, time);
            unexplainedShare = step == Steps.NONE
                    ? 0
                    : (steps.nanos(step, State.UNEXPLAINED) + steps.nanos(step, State.POLLING))
                            / (double) (steps.to(step) - steps.from(step));
        }
        return step != Steps.NONE;
    }
}
