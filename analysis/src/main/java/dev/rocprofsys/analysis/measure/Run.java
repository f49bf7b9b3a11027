package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.path.Route;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;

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
        Route route = Route.ofRun(timeline);
        CriticalPath path = new CriticalPath(route, blocking::unseen);
        Totals totals = new Totals(timeline);
        Activity activity = new Activity(timeline, blocking, path, totals.hasThrottled());
        return new Run(
                timeline,
                route,
                path,
                blocking,
                totals,
                activity,
                new Regions(timeline, blocking, totals, activity),
                new Pools(timeline, blocking, totals),
                new Locks(timeline, blocking),
                new Cpu(timeline, knownCores));
    }

    public Slices slices() {
        return timeline.slices();
    }
}
