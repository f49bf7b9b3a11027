package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks back in time from a moment. It stays on a track for as long as that was busy, and where the track had to wait,
 * crosses to the one that it waited for. Each nanosecond on the way goes into exactly one segment.
 */
public final class PathWalker {
    /** How a task is explained that had to wait for a free worker. */
    public enum Queueing {
        /** By the tasks before it, which is where the whole run can gain. */
        FOLLOW_WORKER,
        /** As time in the queue, which is what one request sees. */
        FOLLOW_SUBMISSION
    }

    /** A worker that takes its next task this soon did not wait for it. */
    private static final long BACK_TO_BACK_NANOS = 50_000;
    /** A thread that takes over this soon was waiting for the hand-off. */
    private static final long PROMPT_NANOS = 2_000_000;
    /** Shorter stretches seldom have a sample of wall time. */
    private static final long SHORTEST_SAMPLED_NANOS = 10_000_000;
    /** Inferred crossings take no time, and in a damaged trace could form a circle. */
    private static final int MAX_IDLE_CROSSINGS = 8;

    private final WaitGraph graph;
    private final Slices slices;
    private final Queueing queueing;
    private final Track home;
    private final long floor;
    private final Consumer<Segment> out;
    private Track track;
    private long time;
    private int last;
    private int idleCrossings;

    private PathWalker(WaitGraph graph, Queueing queueing, Moment end, long floor, Consumer<Segment> out) {
        this.graph = graph;
        this.slices = graph.timeline().slices();
        this.queueing = queueing;
        this.home = end.track();
        this.floor = floor;
        this.out = out;
        this.track = home;
        this.time = end.time();
        this.last = slices.lastBefore(track, time);
    }

    /** Gives the segments between {@code floor} and the end, the latest first. */
    public static void walk(WaitGraph graph, Queueing queueing, Moment end, long floor, Consumer<Segment> out) {
        PathWalker walker = new PathWalker(graph, queueing, end, floor, out);
        while (walker.time > floor) {
            walker.step();
        }
    }

    /** Covers the stretch back to the previous begin, end or instant on this track. */
    private void step() {
        while (last >= track.first() && slices.start(last) >= time) {
            last--;
        }
        int previous = Slices.NONE;
        int open = last < track.first() ? Slices.NONE : last;
        for (; open != Slices.NONE && slices.end(open) < time; open = slices.parent(open)) {
            previous = open;
        }
        long from = previous != Slices.NONE ? slices.end(previous) : open != Slices.NONE ? slices.start(open) : floor;
        if (open == Slices.NONE) {
            if (track == home) {
                emit(open, from, "(unexplained)", Segment.Kind.UNEXPLAINED, State.UNEXPLAINED);
            }
            crossTo(home);
        } else if (idleCrossings > MAX_IDLE_CROSSINGS || !followWait(open, from)) {
            cover(open, from);
            if (slices.is(previous, Role.TAKE_OVER)) {
                followTakeOver(previous, open);
            } else if (previous == Slices.NONE) {
                followStart(open);
            }
        }
    }

    /** Returns whether the walk has moved, to another track or to the start of a step. */
    private boolean followWait(int slice, long from) {
        Moment release = graph.releaseOf(slice);
        if (release == null && time - from >= SHORTEST_SAMPLED_NANOS) {
            release = graph.releaseFromSamples(slice, Math.max(from, floor), time);
        }
        if (release != null && release.time() > slices.start(slice) && release.time() <= time) {
            idleCrossings++;
            boolean isWait = slices.is(slice, Role.WAIT);
            emit(
                    slice,
                    release.time(),
                    slices.name(slice),
                    isWait ? Segment.Kind.HAND_OFF : kindOf(slice),
                    isWait ? State.READY : null);
            crossTo(release.track());
            return true;
        }
        int step = graph.hasSummedEdges(track) ? graph.stepAt(track, time - 1) : Steps.NONE;
        if (step == Steps.NONE) {
            return false;
        }
        for (Portion portion : graph.steps().portions(step)) {
            if (portion.state() == State.WAITING && portion.waker() != null && portion.share() > 0.5) {
                idleCrossings++;
                crossTo(portion.waker());
                return true;
            }
        }
        boolean endsSooner = graph.steps().from(step) > from;
        if (endsSooner) {
            cover(slice, graph.steps().from(step));
        }
        return endsSooner;
    }

    private void followTakeOver(int takeOver, int open) {
        int handOff = slices.cause(takeOver);
        int before = slices.previousSibling(takeOver);
        if (handOff != Slices.NONE
                && (slices.start(takeOver) - slices.start(handOff) < PROMPT_NANOS
                        || waitedUnseen(slices.start(handOff)))
                && (before == Slices.NONE || slices.end(before) < slices.start(handOff))) {
            emit(open, slices.start(handOff), slices.name(takeOver), Segment.Kind.HAND_OFF, State.READY);
            crossTo(slices.track(handOff));
        }
    }

    /** Whether this thread has mostly been waiting for an unknown other since that time. */
    private boolean waitedUnseen(long since) {
        Tally<State> states = new Tally<>();
        graph.visit(track, since, time, (step, portion, nanos) -> states.add(portion.state(), nanos));
        return states.share(State.UNEXPLAINED) > 0.5;
    }

    private void followStart(int slice) {
        int cause = slices.cause(slice);
        if (!slices.isOutermost(slice) && !slices.is(slice, Role.SPARK_TASK)) {
            return;
        } else if (cause == Slices.NONE) {
            if (slices.role(slice).isTask() && !followsAtOnce(slice)) {
                // What its worker did before has no bearing on it.
                crossTo(home);
            }
            return;
        }
        long left = slices.departure(cause, slice);
        if (waitedForWorker(slice, cause, left)) {
            return;
        }
        if (slices.is(cause, Role.SUBMIT)) {
            long due = dueTime(slice, left);
            State queued = queueing == Queueing.FOLLOW_WORKER ? State.READY : State.WAITING;
            emit(slice, due, "(queued in " + slices.label(cause).detail() + ")", Segment.Kind.HAND_OFF, queued);
            emit(slice, left, "(scheduled delay)", Segment.Kind.HAND_OFF, State.PACED);
        } else {
            emit(slice, left, "(starting)", Segment.Kind.HAND_OFF, State.READY);
        }
        crossTo(slices.track(cause));
    }

    private long dueTime(int task, long submitted) {
        long due = slices.start(task) - slices.number(task);
        return slices.number(task) > 0 && due - submitted > BACK_TO_BACK_NANOS ? due : submitted;
    }

    private boolean waitedForWorker(int slice, int cause, long left) {
        int before = slices.previousSibling(slice);
        boolean submitted = slices.is(cause, Role.SUBMIT);
        if (before == Slices.NONE || (queueing == Queueing.FOLLOW_SUBMISSION && submitted)) {
            return false;
        }
        // An arrow does not say when in its slice a task was forked.
        return slices.end(before) > (submitted ? dueTime(slice, left) : left)
                || (slices.is(slice, Role.FORKED_TASK)
                        && slices.end(before) > slices.start(cause)
                        && followsAtOnce(slice));
    }

    private boolean followsAtOnce(int task) {
        int before = slices.previousSibling(task);
        return before != Slices.NONE && slices.start(task) - slices.end(before) < BACK_TO_BACK_NANOS;
    }

    /** Sleep and I/O go under the name of the code around them. */
    private void cover(int slice, long from) {
        Segment.Kind kind = kindOf(slice);
        boolean underParent =
                kind == Segment.Kind.CODE && slices.is(slice, Role.WAIT) && slices.parent(slice) != Slices.NONE;
        emit(slice, from, slices.name(underParent ? slices.parent(slice) : slice), kind, null);
    }

    private Segment.Kind kindOf(int slice) {
        return switch (slices.role(slice)) {
            case WAIT -> kindOfWait(slice);
            case CHILD_PROCESS -> Segment.Kind.CHILD_PROCESS;
            case GPU_CALL, GPU_WORK -> Segment.Kind.GPU;
            case MPI_CALL -> Segment.Kind.MPI;
            case SPARK_STAGE -> Segment.Kind.HAND_OFF;
            default -> Segment.Kind.CODE;
        };
    }

    private Segment.Kind kindOfWait(int wait) {
        WaitSite site = slices.waitOf(wait).site();
        if (site.kind().isForOutsideWorld() || site.isSleep() || site.kind() == WaitKind.COLLECTION) {
            return Segment.Kind.CODE;
        }
        return switch (graph.stateOf(wait)) {
            case WAITING -> Segment.Kind.HAND_OFF;
            case UNEXPLAINED -> Segment.Kind.UNEXPLAINED;
            default -> Segment.Kind.WAIT;
        };
    }

    private void emit(int slice, long from, String name, Segment.Kind kind, @Nullable State state) {
        long start = Math.max(from, floor);
        if (start < time) {
            out.accept(new Segment(track, slice, start, time, name, kind, state));
            time = start;
            idleCrossings = 0;
        }
    }

    private void crossTo(Track other) {
        if (other != track) {
            track = other;
            last = slices.lastBefore(other, time);
        }
    }
}
