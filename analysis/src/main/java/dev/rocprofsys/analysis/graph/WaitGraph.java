package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each thread does at each moment, and for whom it waits. All that a report says of causes is read from this. */
public final class WaitGraph {
    private static final Pattern LOOPBACK = Pattern.compile("127\\.|localhost|\\[?(0:0:0:0:0:0:0|:):1\\b");

    private final GraphDraft graph;
    private final boolean serves;
    private final @Nullable Moment finish;
    private final int finishStep;

    public WaitGraph(Timeline timeline) {
        graph = new GraphDraft(timeline);
        graph.build();
        serves = graph.habits.stream().anyMatch(thread -> thread.accepts || thread.isEventLoop());
        finish = Finish.of(timeline, graph.habits);
        finishStep = finish == null ? Steps.NONE : graph.stepBefore(finish);
        if (finishStep != Steps.NONE) {
            ImplicitJoins.addTo(graph, finishStep);
        }
    }

    public Timeline timeline() {
        return graph.timeline;
    }

    public Steps steps() {
        return graph.steps;
    }

    /** Where the run ended. An empty trace has no such moment. */
    public @Nullable Moment finish() {
        return finish;
    }

    /** The step with which the run ended, if any. */
    public int finishStep() {
        return finishStep;
    }

    public ThreadHabits habits(Track track) {
        return graph.habits.get(track.index());
    }

    public List<WorkerPool> pools() {
        return graph.pools();
    }

    public @Nullable WorkerPool poolOf(Track worker) {
        return graph.poolOf(worker);
    }

    /** Whether some of the track's steps have a portion that waits for another thread. */
    public boolean hasSummedEdges(Track track) {
        return graph.withSummedEdges.get(track.index());
    }

    /** Whether the wait is for an answer that a server in the traced program itself may be working on. */
    public boolean isAnsweredHere(WaitSite site) {
        return serves
                && site.kind() == WaitKind.SOCKET_READ
                && LOOPBACK.matcher(site.target()).lookingAt();
    }

    /** Whether a worker that is idle at that time may be waiting for a task that the graph lacks. */
    public boolean hasUnseenTasksAt(long time) {
        return graph.unseenTasks.contains(time);
    }

    public WorkerPool carriers() {
        return graph.carriers;
    }

    /** The collector's pauses in the track's process. */
    public Intervals pauses(Track track) {
        return graph.pausesOf(track);
    }

    /** What a slice of the role {@link Role#WAIT} means. */
    public State stateOf(int wait) {
        return graph.states.of(wait);
    }

    /** What a wait, a child's life or a call of MPI or a GPU was waiting for, if another track. */
    public @Nullable Moment releaseOf(int slice) {
        return graph.dependencies.releaseOf(slice);
    }

    /** The slice or instant that a wait's arrow comes from, if any. */
    public int releaserOf(int wait) {
        return graph.releases.releaserOf(wait);
    }

    /** What ended a wait in that stretch of a slice, in a trace that shows most waits only in samples. */
    public @Nullable Moment releaseFromSamples(int slice, long from, long to) {
        return timeline().hasAllWaits() ? null : graph.releases.fromSamples(slice, from, to);
    }

    /** Whether waits of that site are for work to finish, as opposed to a turn, a permit or an item. */
    public boolean isForCompletion(WaitSite site) {
        return site.kind().isForCompletion() || graph.releases.awaitsPool(site);
    }

    /** Whether the slice is part of a thread or task that lasts for most of the run. */
    public boolean isInLoop(int slice) {
        return graph.states.isInLoop(slice);
    }

    /** Whether the thread's sleeps at that site, where they poll, are surely no clock of its own. */
    public boolean isBackOff(Track track, WaitSite site) {
        return graph.states.isBackOff(track, site);
    }

    public IntStream stepsOf(Track track) {
        return IntStream.range(graph.firstSteps[track.index()], graph.firstSteps[track.index() + 1]);
    }

    /** The step that is going on at that time, if any. */
    public int stepAt(Track track, long time) {
        int limit = graph.firstSteps[track.index() + 1];
        int step = steps().firstEndingFrom(time + 1, graph.firstSteps[track.index()], limit);
        return step < limit && steps().from(step) <= time ? step : Steps.NONE;
    }

    /** Divides a stretch of a track's time. What the track has no steps for is left out. */
    public void visit(Track track, long from, long to, Steps.PortionVisitor visitor) {
        Steps steps = steps();
        int limit = graph.firstSteps[track.index() + 1];
        int step = steps.firstEndingFrom(from + 1, graph.firstSteps[track.index()], limit);
        for (; step < limit && steps.from(step) < to; step++) {
            steps.visit(step, Math.min(to, steps.to(step)) - Math.max(from, steps.from(step)), visitor);
        }
    }

    /** Divides all the time of those steps. */
    public void visit(IntStream chosen, Steps.PortionVisitor visitor) {
        chosen.forEach(step -> steps().visit(step, steps().to(step) - steps().from(step), visitor));
    }
}
