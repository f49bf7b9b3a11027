package dev.rocprofsys.analysis.replay;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.analysis.timeline.Timeline;

/** Says how long the run would take on other cores or after a change, if a replay reproduces the run as it was. */
public final class Estimator {
    /** A replay of the unchanged run must come this near to the recorded time. */
    private static final double TOLERANCE = 0.3;
    /** With less of the critical path open-ended, the recorded load is not what holds the program back. */
    private static final double LEAST_OPEN_ENDED = 0.3;

    private final WaitGraph graph;
    private final int cores;
    private final Replay.Load load;
    private final long pauses;
    /** What comes after the last step, as the JVM exits. */
    private final long tail;

    private final double reproduced;
    private final double baseline;

    public Estimator(WaitGraph graph, int cores, CriticalPath path) {
        this.graph = graph;
        this.cores = cores;
        Timeline timeline = graph.timeline();
        int finish = graph.finishStep();
        tail = finish == Steps.NONE ? 0 : timeline.end() - graph.steps().to(finish);
        long allPauses = finish == Steps.NONE
                ? 0
                : graph.pauses(graph.steps().track(finish)).total();
        Tally<State> onPath = path.states();
        long openEnded = onPath.keys().stream()
                .filter(State::isOpenEnded)
                .mapToLong(onPath::get)
                .sum();
        long[] answeredHere = {0};
        path.visit((step, portion, nanos) ->
                answeredHere[0] += portion.state() == State.BLOCKED && portion.isAt(graph::isAnsweredHere) ? nanos : 0);
        if (answeredHere[0] > 0 && !serverCouldTakeMore(allPauses)) {
            openEnded += answeredHere[0];
        }
        // A program that is no faster with its load always there was the limit itself, whatever its main thread waits
        // for.
        boolean saturated = openEnded >= LEAST_OPEN_ENDED * timeline.wall()
                && isNearRecorded(replay(Replay.RECORDED_CORES, Replay.Load.ALWAYS_THERE, Change.NONE) + allPauses);
        load = saturated ? Replay.Load.ALWAYS_THERE : Replay.Load.AS_RECORDED;
        pauses = saturated ? allPauses : onPath.get(State.PAUSED);
        reproduced = wallOn(Replay.RECORDED_CORES, Change.NONE);
        baseline = wallOn(cores, Change.NONE);
    }

    /** Whether the graph holds enough of the run for the other answers to mean anything. */
    public boolean reproducesTheRun() {
        return isNearRecorded(reproduced) && baseline > 0 && Double.isFinite(baseline);
    }

    /** Whether the program could not have taken its load any faster, although its critical path only waits. */
    public boolean isSaturated() {
        return load == Replay.Load.ALWAYS_THERE;
    }

    /** The wall time on that many cores, with no other program on them. */
    public double wallOn(int coreCount, Change change) {
        return replay(coreCount, load, change) + pauses * change.pauses();
    }

    /**
     * What the change saves. Other programs may have slowed the recorded run, so the share that a replay saves is
     * applied to the recorded time, as far as a replay that is slowed alike saves as much. A sleep is not slowed.
     */
    public long gain(Change change) {
        if (!reproducesTheRun()) {
            return 0;
        }
        long wall = graph.timeline().wall();
        double saved = Math.max(0, baseline - wallOn(cores, change));
        double scaled = saved / baseline * Math.min(reproduced, (double) wall);
        if (scaled > 1.1 * saved) {
            scaled = Math.min(scaled, Math.max(saved, reproduced - wallOn(Replay.RECORDED_CORES, change)));
        }
        return Math.min(wall, (long) scaled);
    }

    /** If a server's pool grows with its load, it is the program's own clients that hold the run back. */
    private boolean serverCouldTakeMore(long allPauses) {
        Change grown = new Change() {
            @Override
            public boolean unlimits(WorkerPool pool) {
                return pool.capacity() > pool.threads();
            }
        };
        return replay(cores, Replay.Load.ALWAYS_THERE, grown) + allPauses
                < graph.timeline().wall() / 2.0;
    }

    private double replay(int coreCount, Replay.Load given, Change change) {
        return graph.finishStep() == Steps.NONE ? 0 : new Replay(graph, coreCount, given, change).run() + tail;
    }

    private boolean isNearRecorded(double nanos) {
        long wall = graph.timeline().wall();
        return Math.abs(nanos - wall) <= TOLERANCE * wall;
    }
}
