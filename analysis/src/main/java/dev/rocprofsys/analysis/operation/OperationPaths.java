package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.LongIntMap;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;

/**
 * Follows one operation across threads. Where it waits for work to finish, the path goes through that work. A wait for
 * a lock or a resource stays on the path, since its holder works for another operation.
 */
final class OperationPaths {
    private static final int MAX_NESTING = 16;
    private static final int MAX_HOPS = 10_000;
    /** A task that starts this much later than its wait in the queue explains was scheduled. */
    private static final long LEAST_TIMER_NANOS = 200_000;

    /** Takes the stretches of a path, the latest first. */
    interface Visitor {
        /** A thread works or waits for the operation, in one step of the graph. */
        void inStep(int step, long from, long to);

        /** No thread does. The slice is the one that follows. */
        void between(Expense expense, int slice, long from, long to);
    }

    private final WaitGraph graph;
    private final Slices slices;
    private final EventLoops loops;
    // By a request's slice, the number of another slice plus one.
    private final LongIntMap serving = new LongIntMap();
    private final LongIntMap answers = new LongIntMap();

    OperationPaths(WaitGraph graph, EventLoops loops) {
        this.graph = graph;
        this.slices = graph.timeline().slices();
        this.loops = loops;
        if (slices.with(Role.REQUEST).findAny().isPresent()) {
            for (int slice = 0; slice < slices.size(); slice++) {
                if (slices.is(slices.cause(slice), Role.REQUEST)) {
                    (slices.role(slice).isInstant() ? answers : serving).put(slices.cause(slice), slice + 1);
                }
            }
        }
    }

    /** A long request that the throttle had left out may have no way to its threads. */
    boolean canFollow(int slice) {
        return !slices.is(slice, Role.REQUEST) || serving.get(slice) != 0 || answers.get(slice) != 0;
    }

    void walk(int slice, Visitor visitor) {
        if (!slices.is(slice, Role.REQUEST)) {
            cover(slices.track(slice), slices.start(slice), slices.end(slice), visitor, 0);
            return;
        }
        int served = serving.get(slice) - 1;
        int answer = answers.get(slice) - 1;
        long start = Math.min(slices.end(slice), slices.start(slice) + slices.number(slice));
        long time = slices.end(slice);
        if (served == Slices.NONE && answer != Slices.NONE) {
            cover(slices.track(answer), start, time, visitor, 0);
        } else {
            time = answer == Slices.NONE
                    ? time
                    : trace(new Moment(slices.track(answer), time), start, served, visitor, 0);
            long left = served == Slices.NONE ? start : Math.max(start, Math.min(time, slices.end(served)));
            between(Expense.UNTRACED, slice, left, time, visitor);
            if (served != Slices.NONE) {
                cover(slices.track(served), start, left, visitor, 0);
            }
        }
        int first = served != Slices.NONE ? served : answer;
        between(Expense.SERVERS_QUEUE, first, slices.start(slice), start, visitor);
    }

    /** Goes back through a stretch of one thread. */
    private void cover(Track track, long from, long to, Visitor visitor, int nesting) {
        Steps steps = graph.steps();
        for (long time = to; time > from; ) {
            int step = graph.stepAt(track, time - 1);
            if (step == Steps.NONE) {
                between(Expense.UNTRACED, Slices.NONE, from, time, visitor);
                return;
            }
            int slice = steps.slice(step);
            Moment finished = nesting < MAX_NESTING && awaitsWork(slice) ? graph.releaseOf(slice) : null;
            long reached = finished != null && finished.time() == time
                    ? trace(finished, Math.max(from, slices.start(slice)), Slices.NONE, visitor, nesting + 1)
                    : time;
            if (reached == time) {
                reached = Math.max(from, steps.from(step));
                visitor.inStep(step, reached, time);
            }
            time = reached;
        }
    }

    /** On an event loop, the wait itself is what matters. */
    private boolean awaitsWork(int slice) {
        return slices.is(slice, Role.WAIT)
                && graph.isForCompletion(slices.waitOf(slice).site())
                && !loops.include(slices.track(slice));
    }

    /**
     * Goes back from task to task along their arrows, until the floor, the slice {@code home} or a dead end. Returns the
     * time that it has reached.
     */
    private long trace(Moment end, long floor, int home, Visitor visitor, int nesting) {
        Track track = end.track();
        long time = end.time();
        for (int hop = 0; hop < MAX_HOPS && time > floor; hop++) {
            int task = taskAt(track, time, home);
            // What was running before a request came serves others too.
            if (task == Slices.NONE || task == home || (home != Slices.NONE && slices.start(task) < floor)) {
                break;
            }
            long start = Math.max(floor, slices.start(task));
            cover(track, start, time, visitor, nesting);
            time = start;
            int cause = slices.cause(task);
            if (cause == Slices.NONE) {
                break;
            }
            time = Math.max(floor, slices.departure(cause, task));
            handOver(cause, task, time, start, visitor);
            track = slices.track(cause);
        }
        return time;
    }

    private void handOver(int cause, int task, long from, long to, Visitor visitor) {
        if (!slices.is(cause, Role.SUBMIT)) {
            between(Expense.LACKING_A_CORE, task, from, to, visitor);
            return;
        }
        long due = slices.start(task) - slices.number(task);
        due = slices.number(task) > 0 && due - from > LEAST_TIMER_NANOS ? Math.min(due, to) : from;
        between(new Expense(Expense.Kind.QUEUE, slices.label(cause).detail(), ""), task, due, to, visitor);
        between(new Expense(Expense.Kind.BLOCKED, "a timer", ""), task, from, due, visitor);
    }

    /** The innermost task that has an arrow, or else the outermost. A thread that is in none is one itself. */
    private int taskAt(Track track, long time, int home) {
        int found = Slices.NONE;
        for (int slice = slices.at(track, time - 1); slice != Slices.NONE; slice = slices.parent(slice)) {
            boolean isTask = slices.role(slice).isTask();
            boolean isOwnThread = slices.is(slice, Role.LIFE)
                    && found == Slices.NONE
                    && !graph.habits(track).isWorker()
                    && !graph.habits(track).isEventLoop();
            if (slice == home || isOwnThread || (isTask && slices.cause(slice) != Slices.NONE)) {
                return slice;
            }
            found = isTask ? slice : found;
        }
        return found;
    }

    private static void between(Expense expense, int slice, long from, long to, Visitor visitor) {
        if (from < to) {
            visitor.between(expense, slice, from, to);
        }
    }
}
