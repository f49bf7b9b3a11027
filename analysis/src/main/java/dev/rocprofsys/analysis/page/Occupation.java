package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a thread does for a while. Texts that do not apply are empty, and numbers are -1.
 *
 * @param doing the innermost region or task, for a thread that does not wait
 * @param call the name of the wait
 * @param place the program's frame that waits
 * @param target the class of the lock or the like, the peer or the file
 * @param waker the lane of the thread that ended the wait, or else of the one that held the lock or ran the awaited task
 */
record Occupation(
        Cause cause, String doing, String call, String place, String target, int stack, int waker, int operation) {

    /** Divides the time of all lanes. Without {@code named}, occupations differ only in cause and operation. */
    static Amounts<Occupation> amountsOf(RunDetails.Parts parts, boolean named) {
        Amounts.Builder<Occupation> amounts = new Amounts.Builder<>();
        Map<WaitSite, String> places = new HashMap<>();
        WaitGraph graph = parts.graph();
        for (Track track : graph.timeline().tracks()) {
            int lane = parts.lanes().of(track);
            if (lane == ThreadLanes.NONE) {
                continue;
            }
            // The JVM's own threads have no known start or end, and a carrier's work is on other lanes.
            boolean hasIdleTime = !parts.lanes().groupOf(track).background();
            forEachStretch(parts, track, (step, from, to) -> {
                int operation = parts.operations().numberAt(track, from);
                graph.visit(track, from, to, (node, portion, nanos) -> {
                    Cause cause = Cause.of(portion.state(), portion.site());
                    WaitSite site = portion.site();
                    if (nanos == 0 || (cause == Cause.IDLE && !hasIdleTime)) {
                        return;
                    }
                    String doing = named && cause == Cause.RUNNING
                            ? regionAt(graph.timeline().slices(), track, from + (to - from) / 2)
                            : "";
                    Occupation occupation = !named || site == null
                            ? new Occupation(cause, doing, "", "", "", StackTable.NONE, ThreadLanes.NONE, operation)
                            : new Occupation(
                                    cause,
                                    "",
                                    site.call(),
                                    places.computeIfAbsent(site, Occupation::placeOf),
                                    site.targetType(),
                                    parts.calls().numberOf(site.stack()),
                                    parts.lanes().of(wakerOf(graph, node, portion)),
                                    operation);
                    amounts.add(lane, step, occupation, nanos);
                });
            });
        }
        return amounts.build();
    }

    static String placeOf(WaitSite site) {
        Frame caller = site.caller();
        String function = caller.function();
        String withoutPackage = function.substring(function.lastIndexOf('.', function.lastIndexOf('.') - 1) + 1);
        return site.stack() == null ? "" : withoutPackage + (caller.line() > 0 ? ":" + caller.line() : "");
    }

    /** Cuts a track's time at each step, and wherever the track changes its operation. */
    private static void forEachStretch(RunDetails.Parts parts, Track track, Grid.PartVisitor visitor) {
        Steps steps = parts.graph().steps();
        IntSummaryStatistics nodes = parts.graph().stepsOf(track).summaryStatistics();
        if (nodes.getCount() > 0) {
            Longs changes = parts.operations().changesOn(track);
            changes.add(steps.to(nodes.getMax()));
            long from = steps.from(nodes.getMin());
            for (int i = 0; i < changes.size(); i++) {
                parts.grid().split(from, changes.get(i), visitor);
                from = Math.max(from, changes.get(i));
            }
        }
    }

    private static @Nullable Track wakerOf(WaitGraph graph, int node, Portion portion) {
        int slice = graph.steps().slice(node);
        if (portion.waker() != null || !graph.timeline().slices().is(slice, Role.WAIT)) {
            return portion.waker();
        }
        Moment release = graph.releaseOf(slice);
        int owner = graph.timeline().slices().waitOf(slice).ownerTid();
        return release != null
                ? release.track()
                : owner == 0 ? null : graph.steps().track(node).process().threadOrLane(owner);
    }

    private static String regionAt(Slices slices, Track track, long time) {
        int slice = slices.at(track, time);
        while (slices.is(slice, Role.WAIT)) {
            slice = slices.parent(slice);
        }
        return slice == Slices.NONE || slices.is(slice, Role.LIFE) || slices.is(slice, Role.PROGRAM)
                ? ""
                : slices.name(slice);
    }
}
