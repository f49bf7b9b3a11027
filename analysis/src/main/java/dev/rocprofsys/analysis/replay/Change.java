package dev.rocprofsys.analysis.replay;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WorkerPool;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;

/** What following some advice would do to the steps of the graph. */
public interface Change {
    Change NONE = new Change() {};

    /** The share of the step's CPU time that remains. */
    default double cpu(int step) {
        return 1;
    }

    /** Among how many threads the step's CPU time is shared. */
    default double threads(int step) {
        return 1;
    }

    /** The share that remains of a portion that is no CPU time. At 0, a wait for another thread loses its edge. */
    default double delay(int step, Portion portion) {
        return 1;
    }

    /** Whether the pool gets a thread for each task. */
    default boolean unlimits(WorkerPool pool) {
        return false;
    }

    /** The share of the collector's pauses that remains. */
    default double pauses() {
        return 1;
    }

    /** Nobody waits at those sites any more. */
    static Change withoutWaitsAt(Predicate<WaitSite> sites) {
        return new Change() {
            @Override
            public double delay(int step, Portion portion) {
                return portion.isAt(sites) ? 0 : 1;
            }
        };
    }

    /** The work of each step is shared among that many threads. */
    static Change sharing(IntToDoubleFunction threads) {
        return new Change() {
            @Override
            public double threads(int step) {
                return threads.applyAsDouble(step);
            }
        };
    }

    /** That share of each step's CPU time remains. */
    static Change scalingCpu(IntToDoubleFunction share) {
        return new Change() {
            @Override
            public double cpu(int step) {
                return share.applyAsDouble(step);
            }
        };
    }

    /** That share remains of each step's time in that state. */
    static Change scaling(State state, IntToDoubleFunction share) {
        return new Change() {
            @Override
            public double delay(int step, Portion portion) {
                return portion.state() == state ? share.applyAsDouble(step) : 1;
            }
        };
    }

    static Change unlimiting(WorkerPool chosen) {
        return new Change() {
            @Override
            public boolean unlimits(WorkerPool pool) {
                return pool == chosen;
            }
        };
    }

    /** Where both changes apply, the stronger counts. */
    default Change and(Change other) {
        Change first = this;
        return new Change() {
            @Override
            public double cpu(int step) {
                return Math.min(first.cpu(step), other.cpu(step));
            }

            @Override
            public double threads(int step) {
                return Math.max(first.threads(step), other.threads(step));
            }

            @Override
            public double delay(int step, Portion portion) {
                return Math.min(first.delay(step, portion), other.delay(step, portion));
            }

            @Override
            public boolean unlimits(WorkerPool pool) {
                return first.unlimits(pool) || other.unlimits(pool);
            }

            @Override
            public double pauses() {
                return Math.min(first.pauses(), other.pauses());
            }
        };
    }
}
