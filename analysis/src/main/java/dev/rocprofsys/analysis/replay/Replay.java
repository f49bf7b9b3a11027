package dev.rocprofsys.analysis.replay;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.Strand;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs the graph again. Each step waits for its edges, gets a worker or a carrier if it needs one, lets its delays pass,
 * and computes on cores that it shares with all other steps.
 */
final class Replay {
    /** What the program meets in a replay. */
    enum Load {
        /** Timers, arrivals and unexplained waits take their recorded time, and the run ends where it did. */
        AS_RECORDED,
        /** Load is there whenever the program can take it, and the run ends when all its work is done. */
        ALWAYS_THERE
    }

    /** With this many cores, each thread is as slow as its waits for a core made it in the recording. */
    static final int RECORDED_CORES = Integer.MAX_VALUE;

    /** A loop that blocks this long at a time has nothing to do. */
    private static final long IDLING_NANOS = 50_000_000;

    private enum Phase {
        EDGES,
        WORKER,
        DELAY,
        CPU,
        END
    }

    private static final class Runner {
        final Strand strand;
        int step;
        Phase phase = Phase.EDGES;
        boolean blocked;

        @Nullable
        Workers worker;

        @Nullable
        Workers carrier;

        Runner(Strand strand) {
            this.strand = strand;
            this.step = strand.first();
        }
    }

    /** A pool's threads. Tasks get them in the order in which they got them in the recording. */
    private final class Workers {
        final PriorityQueue<Runner> queue =
                new PriorityQueue<>(Comparator.comparingLong(runner -> steps.from(runner.step)));
        final int capacity;
        int taken;
        int blocked;
        long latestStart;

        Workers(WorkerPool pool) {
            // Load that is always there must not come from more clients than the pool ever served at once.
            int recorded = load == Load.ALWAYS_THERE ? pool.threads() : pool.capacity();
            capacity = change.unlimits(pool) ? Integer.MAX_VALUE : recorded;
        }

        /** Tasks that overtook the one that they wait for must not keep it out for ever. */
        void admit() {
            while (!queue.isEmpty()
                    && (taken < capacity || (blocked >= taken && steps.from(queue.element().step) < latestStart))) {
                taken++;
                latestStart = Math.max(latestStart, steps.from(queue.element().step));
                runnable.add(queue.remove());
            }
        }
    }

    private final WaitGraph graph;
    private final Steps steps;
    private final Change change;
    private final Load load;
    private final boolean asRecorded;
    private final Cores<Runner> cores;
    private final int[] missingEdges;
    private final Map<Strand, Runner> runners = new HashMap<>();
    private final Map<WorkerPool, Workers> pools = new HashMap<>();
    private final Deque<Runner> runnable = new ArrayDeque<>();
    private long unfinished;

    Replay(WaitGraph graph, int cores, Load load, Change change) {
        this.graph = graph;
        this.steps = graph.steps();
        this.change = change;
        this.load = load;
        this.asRecorded = cores == RECORDED_CORES;
        this.cores = new Cores<>(cores);
        this.missingEdges = new int[steps.size()];
    }

    /** The run's length without the collector's pauses, or infinity if the edges of a damaged trace form a circle. */
    double run() {
        for (int step = 0; step < steps.size(); step++) {
            steps.forEachDependent(step, dependent -> missingEdges[dependent]++);
        }
        for (Strand strand : steps.strands()) {
            Runner runner = new Runner(strand);
            runners.put(strand, runner);
            runnable.add(runner);
            unfinished += load == Load.ALWAYS_THERE && !strand.isBackground() ? 1 : 0;
        }
        unfinished += load == Load.AS_RECORDED ? 1 : 0;
        while (unfinished > 0) {
            Runner runner = runnable.isEmpty() ? cores.next() : runnable.remove();
            if (runner == null) {
                return Double.POSITIVE_INFINITY;
            }
            boolean goesOn = true;
            while (goesOn && runner.step < runner.strand.limit()) {
                goesOn = advance(runner, runner.step);
            }
        }
        return cores.now();
    }

    /** Does one phase of a step, and returns whether the next can follow at once. */
    private boolean advance(Runner runner, int step) {
        switch (runner.phase) {
            case EDGES -> {
                if (missingEdges[step] > 0 && !losesEdges(step)) {
                    setBlocked(runner, true);
                    return false;
                }
                runner.phase = Phase.WORKER;
                boolean timed = step == runner.strand.first() && load == Load.AS_RECORDED;
                return sleep(runner, timed ? untilDue(runner.strand) : 0);
            }
            case WORKER -> {
                runner.phase = Phase.DELAY;
                return takeThread(runner, step);
            }
            case DELAY -> {
                runner.phase = Phase.CPU;
                return sleep(runner, delayOf(step));
            }
            case CPU -> {
                runner.phase = Phase.END;
                double nanos = steps.nanos(step, State.RUNNING) * change.cpu(step);
                if (nanos > 0) {
                    cores.compute(runner, nanos, change.threads(step));
                }
                return nanos <= 0;
            }
            case END -> end(runner, step);
        }
        return true;
    }

    private double untilDue(Strand strand) {
        return strand.timer() - (strand.keepsSchedule() ? cores.now() : 0);
    }

    private boolean takeThread(Runner runner, int step) {
        WorkerPool pool = step == runner.strand.first() ? runner.strand.pool() : null;
        Workers workers;
        if (pool != null) {
            workers = runner.worker = pools.computeIfAbsent(pool, Workers::new);
        } else if (runner.strand.track().tid() == 0 && holdsCarrier(step)) {
            workers = runner.carrier = pools.computeIfAbsent(graph.carriers(), Workers::new);
        } else {
            return true;
        }
        workers.queue.add(runner);
        workers.admit();
        return false;
    }

    private boolean holdsCarrier(int step) {
        List<Portion> portions = steps.portions(step);
        return portions.size() == 1 && portions.get(0).isAt(WaitSite::pinned);
    }

    private double delayOf(int step) {
        double nanos = 0;
        boolean paced = load == Load.AS_RECORDED || steps.strand(step).isBackground();
        for (Portion portion : steps.portions(step)) {
            boolean passes = switch (portion.state()) {
                case RUNNING, PAUSED, WAITING -> false;
                case IDLE ->
                    paced && graph.hasUnseenTasksAt(steps.from(step)) && graph.hasUnseenTasksAt(steps.to(step));
                case READY -> asRecorded;
                case CONTENDED -> true;
                case BLOCKED -> paced || !idles(step, portion);
                case PACED, POLLING, UNEXPLAINED -> paced;
            };
            nanos += passes ? steps.nanos(step, portion) * change.delay(step, portion) : 0;
        }
        return nanos;
    }

    private boolean idles(int step, Portion portion) {
        return portion.isAt(graph::isAnsweredHere)
                || (steps.nanos(step, portion) >= IDLING_NANOS && graph.isInLoop(steps.slice(step)));
    }

    private boolean losesEdges(int step) {
        boolean waits = false;
        for (Portion portion : steps.portions(step)) {
            if (portion.state() == State.WAITING) {
                waits = true;
                if (change.delay(step, portion) > 0) {
                    return false;
                }
            }
        }
        return waits;
    }

    private void end(Runner runner, int step) {
        steps.forEachDependent(step, dependent -> {
            Runner other = --missingEdges[dependent] == 0 ? runners.get(steps.strand(dependent)) : null;
            if (other != null && other.blocked && other.step == dependent) {
                setBlocked(other, false);
                runnable.add(other);
            }
        });
        runner.phase = Phase.EDGES;
        runner.step++;
        giveBack(runner.carrier);
        runner.carrier = null;
        boolean last = runner.step == runner.strand.limit();
        giveBack(last ? runner.worker : null);
        boolean awaited = load == Load.AS_RECORDED ? step == graph.finishStep() : last && !runner.strand.isBackground();
        unfinished -= awaited ? 1 : 0;
    }

    private void setBlocked(Runner runner, boolean blocked) {
        runner.blocked = blocked;
        if (runner.worker != null) {
            runner.worker.blocked += blocked ? 1 : -1;
            runner.worker.admit();
        }
    }

    private static void giveBack(@Nullable Workers workers) {
        if (workers != null) {
            workers.taken--;
            workers.admit();
        }
    }

    private boolean sleep(Runner runner, double nanos) {
        if (nanos > 0) {
            cores.sleep(runner, nanos);
        }
        return nanos <= 0;
    }
}
