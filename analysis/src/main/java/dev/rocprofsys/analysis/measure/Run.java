package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.path.Route;
import dev.rocprofsys.analysis.replay.Estimator;
import dev.rocprofsys.analysis.timeline.SecondThread;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A trace with all that has been measured in it. */
public record Run(
        Timeline timeline,
        WaitGraph graph,
        Route route,
        CriticalPath path,
        Estimator estimator,
        Totals totals,
        Activity activity,
        Regions regions,
        Pools pools,
        Waits waits,
        Places places,
        Cpu cpu) {

    public static Run of(Timeline timeline, int knownCores) {
        try (SecondThread thread = new SecondThread()) {
            Supplier<Totals> totals = thread.start(() -> new Totals(timeline));
            Supplier<Waits> waits = thread.start(() -> new Waits(timeline));
            WaitGraph graph = new WaitGraph(timeline);
            Activity activity = new Activity(graph);
            Supplier<Pools> pools = thread.start(() -> new Pools(graph, totals.get()));
            Supplier<Regions> regions = thread.start(() -> new Regions(timeline, totals.get(), activity));
            Route route = Route.ofRun(graph);
            CriticalPath path = new CriticalPath(graph, route);
            Cpu cpu = new Cpu(timeline, knownCores);
            // Programs that nobody started, such as MPI's ranks, may each have had a machine of their own.
            int cores = Math.max(cpu.cores(), timeline.rootPrograms().length);
            return new Run(
                    timeline,
                    graph,
                    route,
                    path,
                    new Estimator(graph, cores, path),
                    totals.get(),
                    activity,
                    regions.get(),
                    pools.get(),
                    waits.get(),
                    new Places(timeline, waits.get()),
                    cpu);
        }
    }

    public Slices slices() {
        return timeline.slices();
    }

    public Steps steps() {
        return graph.steps();
    }

    /** The steps of the program's own threads that pass the test. */
    public IntStream steps(IntPredicate wanted) {
        return IntStream.range(0, steps().size())
                .filter(step -> !steps().strand(step).isBackground())
                .filter(wanted);
    }

    /** The steps that wait at those sites. */
    public IntStream stepsAt(Predicate<WaitSite> sites) {
        return steps(step -> steps().portions(step).stream().anyMatch(portion -> portion.isAt(sites)));
    }

    public Conduct conduct(IntStream chosen) {
        return new Conduct(graph, chosen);
    }
}
