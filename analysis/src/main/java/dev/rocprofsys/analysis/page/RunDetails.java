package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.path.Route;
import dev.rocprofsys.analysis.path.Segment;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that the page's linked view knows of a run.
 *
 * @param time how each thread's time divides
 * @param hasOnePath false if {@code path} sums the paths of many operations, which no one line could show
 * @param operations keys refer to these by index
 */
record RunDetails(
        long wallNs,
        int steps,
        List<ThreadLanes.Group> groups,
        List<ThreadLanes.Lane> lanes,
        List<ThreadLanes.PoolLanes> pools,
        Amounts<Occupation> time,
        Amounts<PathPart> path,
        boolean hasOnePath,
        List<SampleAmounts> samples,
        TaskAmounts tasks,
        List<Waterfall> operations,
        StackTable calls) {

    record PathPart(String name, Segment.Kind kind, int operation) {}

    /** What all the tables of amounts share. */
    record Parts(WaitGraph graph, Grid grid, ThreadLanes lanes, StackTable.Builder calls, OperationIndex operations) {
        static Parts of(WaitGraph graph, Route route, OperationIndex operations, Detail detail) {
            Tally<Track> onPath = new Tally<>();
            route.forEach(segment -> onPath.add(segment.track(), segment.duration()));
            ThreadLanes lanes = new ThreadLanes(graph, onPath, detail.lanes());
            Grid grid = Grid.of(graph.timeline(), detail.steps(lanes.lanes.size()));
            return new Parts(graph, grid, lanes, new StackTable.Builder(flames(graph), detail.frames()), operations);
        }
    }

    static RunDetails of(Parts parts, Route route, boolean hasOnePath, List<Waterfall> operations, Detail detail) {
        Timeline timeline = parts.graph.timeline();
        Amounts<Occupation> time = Occupation.amountsOf(parts, detail.hasNames());
        List<SampleAmounts> samples = SampleAmounts.sourcesOf(timeline).stream()
                .map(source -> SampleAmounts.of(parts, source))
                .toList();
        return new RunDetails(
                timeline.wall(),
                parts.grid.steps(),
                parts.lanes.groups,
                parts.lanes.lanes,
                parts.lanes.pools().stream().limit(detail.lanes()).toList(),
                time,
                path(parts, route, detail.hasNames()),
                hasOnePath,
                samples,
                TaskAmounts.of(parts, detail.hasNames()),
                operations,
                parts.calls.build());
    }

    /** The time that a selection takes grows with the rows, and ten times as fast with the keys. */
    boolean isQuickToSelect() {
        return Stream.concat(
                                Stream.of(time, path, tasks.amounts()),
                                samples.stream().map(SampleAmounts::amounts))
                        .mapToLong(
                                amounts -> amounts.rows() + 10L * amounts.keys().size())
                        .sum()
                <= Detail.MOST_WEIGHT;
    }

    private static Amounts<PathPart> path(Parts parts, Route route, boolean named) {
        Amounts.Builder<PathPart> amounts = new Amounts.Builder<>();
        route.forEach(segment -> {
            PathPart part =
                    new PathPart(named ? nameOf(parts, segment) : "(all)", segment.kind(), operationOf(parts, segment));
            parts.grid.split(
                    segment.from(),
                    segment.to(),
                    (step, from, to) -> amounts.add(parts.lanes.of(segment.track()), step, part, to - from));
        });
        return amounts.build();
    }

    /** A segment's slice may be the server's task around a request, or a task that has yet to start. */
    private static int operationOf(Parts parts, Segment segment) {
        int own = parts.operations.numberOf(segment.slice());
        return own != OperationIndex.NONE ? own : parts.operations.numberAt(segment.track(), segment.from());
    }

    /** Outside all regions and tasks, the thread says more than the name of its life does. */
    private static String nameOf(Parts parts, Segment segment) {
        Slices slices = parts.graph.timeline().slices();
        boolean bare = slices.is(segment.slice(), Role.LIFE) || slices.is(segment.slice(), Role.PROGRAM);
        return bare && segment.name().equals(slices.name(segment.slice()))
                ? "thread " + parts.lanes.groupOf(segment.track()).name()
                : segment.name();
    }

    /** The weights of the stacks in each flame graph. */
    private static List<Tally<CallStack>> flames(WaitGraph graph) {
        List<Tally<CallStack>> flames = new ArrayList<>();
        for (Samples.Source source : SampleAmounts.sourcesOf(graph.timeline())) {
            Tally<CallStack> weights = new Tally<>();
            graph.timeline()
                    .samples(source)
                    .filter(sample -> sample.stack().hasJava())
                    .forEach(sample -> weights.add(sample.stack(), sample.weight()));
            flames.add(weights);
        }
        Tally<CallStack> waits = new Tally<>();
        graph.visit(IntStream.range(0, graph.steps().size()), (node, portion, nanos) -> {
            WaitSite site = portion.site();
            if (site != null && site.stack() != null) {
                waits.add(site.stack(), nanos);
            }
        });
        flames.add(waits);
        return flames;
    }
}
