package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one track into strands and steps. */
final class TrackCutter implements Slices.Visitor {
    private static final ClockWindows.Stretch[] STRETCHES = ClockWindows.Stretch.values();

    private final GraphDraft graph;
    private final Slices slices;
    private final Steps steps;
    private final Track track;
    private final ThreadHabits habits;
    private final ClockWindows windows;
    private final Intervals pauses;
    private final long[] sources;
    /** The steps that the clocks will divide, each paired with its window and its {@link ClockWindows.Stretch}. */
    private final Longs undivided = new Longs();

    /** The steps of calls that need not have blocked, each paired with its window. */
    private final Longs calls = new Longs();

    private final Deque<Integer> nodes = new ArrayDeque<>();
    private @Nullable Strand strand;
    private int nextSource;
    /** Whether an event loop's {@code select} is about to be ended by a task, and not by load from outside. */
    private boolean awaitsATask;
    /** Where the time begins that is in no step yet. */
    private long time;

    TrackCutter(GraphDraft graph, Track track) {
        this.graph = graph;
        this.slices = graph.timeline.slices();
        this.steps = graph.steps;
        this.track = track;
        this.habits = graph.habits.get(track.index());
        this.windows = new ClockWindows(track, habits, graph.context);
        this.pauses = graph.pausesOf(track);
        this.sources = graph.dependencies.sourcesOn(track);
    }

    void cut() {
        slices.visit(track, this);
        windows.divide();
        int mix = 0;
        for (int i = 0; i < undivided.size(); i++) {
            int key = Longs.low(undivided.get(i));
            if (i == 0 || key != Longs.low(undivided.get(i - 1))) {
                mix = steps.numberOf(
                        habits.carrier && !graph.hasThrottledVirtualThreads
                                ? List.of(Portion.all(State.IDLE, null))
                                : windows.portions(key / STRETCHES.length, STRETCHES[key % STRETCHES.length]));
            }
            steps.setPortions(Longs.high(undivided.get(i)), mix);
        }
        for (int i = 0; i < calls.size(); i++) {
            int step = Longs.high(calls.get(i));
            WaitSite site = slices.waitOf(steps.slice(step)).site();
            steps.setPortions(step, steps.numberOf(windows.portionsOfCall(Longs.low(calls.get(i)), site)));
        }
    }

    @Override
    public void enter(int slice) {
        if (!isNode(slice)) {
            return;
        }
        Moment cause = graph.dependencies.startOf(slice);
        if (cause != null && wakesTheLoop(slice, cause)) {
            advanceTo(slices.end(slices.previousSibling(slice)));
            awaitsATask = true;
        }
        advanceTo(slices.start(slice));
        awaitsATask = false;
        if (strand == null || startsStrand(slice, cause)) {
            strand = steps.startStrand(track, slice);
            graph.start(strand, mark(slice), cause);
        } else if (cause != null) {
            graph.await(mark(slice), cause);
        }
        nodes.push(slice);
    }

    @Override
    public void self(int slice, long from, long to) {}

    @Override
    public void leave(int slice) {
        if (nodes.isEmpty() || nodes.peek() != slice) {
            return;
        }
        Moment release = graph.dependencies.releaseOf(slice);
        if (release != null) {
            awaitRelease(slice, release);
        }
        advanceTo(slices.end(slice));
        nodes.pop();
        if (strand != null && (strand.slice() == slice || (nodes.isEmpty() && strand.pool == null))) {
            strand.done = mark(slice);
        } else if (slices.is(slice, Role.PARALLEL_REGION)) {
            graph.joinPoints.add(mark(slice));
        }
    }

    /** Another tool's trace, or a window of a recording, has no life around a thread's slices. */
    private boolean isNode(int slice) {
        return graph.dependencies.isNode(slice)
                || (slices.parent(slice) == Slices.NONE && slices.is(slice, Role.CODE) && track.isThread());
    }

    /** Whether an event loop has done nothing that shows since its last task, until this one was handed to it. */
    private boolean wakesTheLoop(int task, Moment submission) {
        int before = habits.isEventLoop() && slices.is(task, Role.TASK) ? slices.previousSibling(task) : Slices.NONE;
        return slices.is(before, Role.TASK)
                && submission.track() != track
                && submission.time() > slices.end(before)
                && !graph.isScheduled(task, submission);
    }

    private boolean startsStrand(int slice, @Nullable Moment cause) {
        if (slices.is(slice, Role.LIFE) || slices.is(slice, Role.CHILD_PROCESS)) {
            return nodes.isEmpty();
        }
        // An event loop's tasks cannot go to another thread, nor overtake its handlers.
        return cause != null
                && track.tid() != 0
                && !habits.isEventLoop()
                && slices.role(slice).isTask()
                && ThreadHabits.isHandedOver(slices, slice);
    }

    /** After the release, a thread only needs a core, while a message or a device's result is still on its way. */
    private void awaitRelease(int slice, Moment release) {
        if (slices.is(slice, Role.CHILD_PROCESS)) {
            advanceTo(Math.min(release.time(), slices.start(release.track().first())));
        }
        WaitSite site = slices.is(slice, Role.WAIT) ? slices.waitOf(slice).site() : null;
        addWhole(Math.max(time, release.time()), slice, State.WAITING, site);
        graph.await(steps.size() - 1, release);
        if (site != null && (site.kind().isForCompletion() || graph.releases.awaitsPool(site))) {
            graph.joinPoints.add(steps.size() - 1);
        }
        if (site != null) {
            addWhole(slices.end(slice), slice, State.READY, site);
        }
    }

    /** Adds the steps of the innermost node up to that time. */
    private void advanceTo(long end) {
        time = nodes.isEmpty() ? end : time;
        while (time < end) {
            int slice = nodes.element();
            long to = nextCut(end);
            if (graph.timeline.silence().contains(time)) {
                addWhole(to, slice, State.UNEXPLAINED, null);
            } else if (slices.is(slice, Role.WAIT)) {
                addWait(to, slice);
            } else if (!track.isThread() || slices.is(slice, Role.MPI_CALL) || slices.is(slice, Role.GPU_CALL)) {
                addWhole(to, slice, State.BLOCKED, null);
            } else {
                addToDivide(to, slice);
            }
        }
    }

    private long nextCut(long end) {
        while (nextSource < sources.length && sources[nextSource] <= time) {
            nextSource++;
        }
        long cut = nextSource < sources.length ? Math.min(end, sources[nextSource]) : end;
        return Math.min(cut, graph.timeline.silence().nextEdge(time));
    }

    private void addWhole(long to, int slice, State state, @Nullable WaitSite site) {
        steps.setPortions(steps.add(time, to, 0, slice), steps.numberOf(List.of(Portion.all(state, site))));
        time = to;
    }

    /** A call that usually returns at once may have taken long only because its thread had lost the core. */
    private void addWait(long end, int slice) {
        WaitSite site = slices.waitOf(slice).site();
        State state = graph.states.of(slice);
        if (state != State.BLOCKED || !(site.kind().isForFile() || site.kind() == WaitKind.SOCKET_WRITE)) {
            addWhole(end, slice, state, site);
            return;
        }
        int window = windows.at(time);
        long to = Math.min(end, windows.end(window));
        windows.addCall(window, to - time);
        calls.add(Longs.pair(steps.add(time, to, 0, slice), window));
        time = to;
    }

    @SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
    private void addToDivide(long end, int slice) {
        int window = windows.at(time);
        boolean inTask = !habits.worker || !slices.is(slice, Role.LIFE);
        long to = Math.min(end, windows.end(window));
        to = inTask ? Math.min(to, time + graph.longestStep) : to;
        long paused = pauses.overlap(time, to);
        windows.add(window, to - time - paused, inTask);
        ClockWindows.Stretch stretch = inTask
                ? ClockWindows.Stretch.IN_A_TASK
                : awaitsATask ? ClockWindows.Stretch.BEFORE_A_TASK : ClockWindows.Stretch.BETWEEN_TASKS;
        undivided.add(Longs.pair(steps.add(time, to, paused, slice), window * STRETCHES.length + stretch.ordinal()));
        time = to;
    }

    /** A step that takes no time, for edges to meet at. */
    private int mark(int slice) {
        return steps.add(time, time, 0, slice);
    }
}
