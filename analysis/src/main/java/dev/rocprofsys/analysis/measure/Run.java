package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.path.Route;
import dev.rocprofsys.analysis.timeline.SecondThread;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.function.Supplier;

/** A trace with all that has been measured in it. */
public record Run(
        Timeline timeline,
        Route route,
        CriticalPath path,
        Blocking blocking,
        Totals totals,
        Activity activity,
        Regions regions,
        Pools pools,
        Locks locks,
        Cpu cpu) {
    public static Run of(Timeline timeline, int knownCores) {
        Blocking blocking = new Blocking(timeline);
        try (SecondThread thread = new SecondThread()) {
            Supplier<Totals> totals = thread.start(() -> new Totals(timeline));
            Supplier<Pools> pools = thread.start(() -> new Pools(timeline, blocking, totals.get()));
            Route route = Route.ofRun(timeline);
            CriticalPath path = new CriticalPath(route, blocking::unseen);
            Activity activity =
                    new Activity(timeline, blocking, path, totals.get().hasThrottled());
            return new Run(
                    timeline,
                    route,
                    path,
                    blocking,
                    totals.get(),
                    activity,
                    new Regions(timeline, blocking, totals.get(), activity),
                    pools.get(),
                    new Locks(timeline, blocking),
                    new Cpu(timeline, knownCores));
        }
    }

    public Slices slices() {
        return timeline.slices();
    }
}
