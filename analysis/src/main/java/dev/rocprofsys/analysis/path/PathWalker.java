package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.List;
import java.util.function.Consumer;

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

    private static final String UNEXPLAINED = "(unexplained)";
    private static final String START_UP = "(starting)";
    private static final String TIMER = "(scheduled delay)";

    /** A worker that takes its next task this soon did not wait for it. */
    private static final long BACK_TO_BACK_NANOS = 50_000;

    /** A thread that takes over this soon was waiting for the hand-off. */
    private static final long PROMPT_NANOS = 2_000_000;

    private static final double SHORT_WAIT_SHARE = 0.1;
    private static final long WALL_INTERVAL_NANOS = 110_000_000;

    /** Inferred crossings take no time, and in a damaged trace could form a circle. */
    private static final int MAX_IDLE_CROSSINGS = 8;

    private final Slices slices;
    private final Releasers releasers;
    private final Queueing queueing;
    private final Track home;
    private final long floor;
    private final Consumer<Segment> out;

    private Track track;
    private long time;
    private int last;
    private int idleCrossings;
    private boolean isDetour;

    private PathWalker(Releasers releasers, Queueing queueing, Moment end, long floor, Consumer<Segment> out) {
        this.slices = releasers.slices;
        this.releasers = releasers;
        this.queueing = queueing;
        this.home = end.track();
        this.floor = floor;
        this.out = out;
        this.track = home;
        this.time = end.time();
        this.last = slices.lastBefore(track, time);
    }

    /** Gives the segments between {@code floor} and the end, the latest first. */
    public static void walk(Releasers releasers, Queueing queueing, Moment end, long floor, Consumer<Segment> out) {
        new PathWalker(releasers, queueing, end, floor, out).walk();
    }

    private void walk() {
        while (time > floor) {
            step();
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
        if (open == Slices.NONE && track != home) {
            crossTo(home);
            return;
        }
        long from = previous != Slices.NONE ? slices.end(previous) : open != Slices.NONE ? slices.start(open) : floor;
        Moment release = open == Slices.NONE || idleCrossings > MAX_IDLE_CROSSINGS
                ? null
                : releasers.find(open, Math.max(from, floor), time);
        if (release != null) {
            idleCrossings++;
            waitUntil(release, open);
            return;
        }
        cover(open, from);
        if (slices.is(previous, Role.WAKE) && open != Slices.NONE) {
            followWake(previous, open);
        } else if (slices.is(previous, Role.TAKE_OVER)) {
            followTakeOver(previous, open);
        } else if (previous == Slices.NONE && open != Slices.NONE) {
            followStart(open);
        }
    }

    /** One wait may have many wakes, as {@code MPI_Waitall} does. The release that came last counts. */
    private void followWake(int lastWake, int wait) {
        Moment release = null;
        int wake = lastWake;
        for (; wake > wait && slices.is(wake, Role.WAKE); wake--) {
            int cause = slices.cause(wake);
            if (cause != Slices.NONE) {
                // A send may last until its receive is over, but what was awaited is its start.
                long left = slices.is(cause, Role.MPI_CALL) ? slices.start(cause) : slices.departure(cause, wake);
                release = release == null || left > release.time() ? new Moment(slices.track(cause), left) : release;
            }
        }
        if (release != null && release.time() > slices.start(wait)) {
            Track waiter = track;
            waitUntil(release, wait);
            if (!isDetour && wasOnlyStopped(wait)) {
                PathWalker detour = new PathWalker(
                        releasers, queueing, new Moment(track, time), Math.max(floor, slices.start(wait)), out);
                detour.isDetour = true;
                detour.walk();
                time = Math.min(time, detour.time);
                crossTo(waiter);
            }
        } else {
            cover(wait, slices.start(wake + 1));
        }
    }

    /**
     * Whether this thread was idle when a short wait for it began, as when a background thread is told to stop and then
     * joined. No arrow shows the telling, and without this the whole run would pass for that thread's idling.
     */
    private boolean wasOnlyStopped(int wait) {
        long since = slices.start(wait);
        int loop = slices.at(track, since);
        if (loop == Slices.NONE || slices.duration(wait) > SHORT_WAIT_SHARE * (since - slices.start(loop))) {
            return false;
        } else if (!slices.is(loop, Role.LIFE)) {
            return releasers.wasParked(loop, since);
        }
        List<Samples.Sample> samples = track.samples(Samples.Source.WALL).between(since - WALL_INTERVAL_NANOS, since);
        return samples.isEmpty()
                ? slices.number(loop) > 0 && slices.number(loop) < slices.duration(loop) / 2
                : samples.get(samples.size() - 1).stack().state() != CallStack.State.RUNNING;
    }

    private void followTakeOver(int takeOver, int open) {
        int handOff = slices.cause(takeOver);
        int before = previousSibling(takeOver);
        if (handOff != Slices.NONE
                && (slices.start(takeOver) - slices.start(handOff) < PROMPT_NANOS || wasParked(slices.start(handOff)))
                && (before == Slices.NONE || slices.end(before) < slices.start(handOff))) {
            emit(open, slices.start(handOff), slices.name(takeOver), Segment.Kind.HAND_OFF);
            crossTo(slices.track(handOff));
        }
    }

    /** Whether this thread's last sample before that time shows it waiting, and none since shows it at work. */
    private boolean wasParked(long since) {
        List<Samples.Sample> samples = track.samples(Samples.Source.WALL).between(since - WALL_INTERVAL_NANOS, time);
        return !samples.isEmpty()
                && samples.get(0).time() < since
                && samples.stream().allMatch(sample -> sample.stack().state() == CallStack.State.PARKED)
                && track.samples(Samples.Source.CPU).between(since, time).isEmpty();
    }

    private void followStart(int slice) {
        int cause = slices.cause(slice);
        if (!slices.isOutermost(slice) && !slices.is(slice, Role.SPARK_TASK)) {
            return;
        } else if (cause == Slices.NONE) {
            if (slices.role(slice).isTask()) {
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
            boolean scheduled = slices.number(slice) > 0 && time - left > slices.number(slice) + PROMPT_NANOS;
            String queued = "(queued in " + slices.label(cause).detail() + ")";
            emit(slice, scheduled ? time - slices.number(slice) : left, queued, Segment.Kind.HAND_OFF);
            emit(slice, left, TIMER, Segment.Kind.HAND_OFF);
        } else {
            emit(slice, left, START_UP, Segment.Kind.HAND_OFF);
        }
        crossTo(slices.track(cause));
    }

    private boolean waitedForWorker(int slice, int cause, long left) {
        int before = previousSibling(slice);
        if (before == Slices.NONE || (queueing == Queueing.FOLLOW_SUBMISSION && slices.is(cause, Role.SUBMIT))) {
            return false;
        }
        // An arrow does not say when in its slice a task was forked.
        return slices.end(before) > left
                || (slices.is(slice, Role.FORKED_TASK)
                        && slices.end(before) > slices.start(cause)
                        && slices.start(slice) - slices.end(before) < BACK_TO_BACK_NANOS);
    }

    private int previousSibling(int slice) {
        int parent = slices.parent(slice);
        int other = slice - 1;
        if (other == parent || other < track.first()) {
            return Slices.NONE;
        }
        while (other != Slices.NONE && slices.parent(other) != parent) {
            other = slices.parent(other);
        }
        return other;
    }

    private void waitUntil(Moment release, int wait) {
        Segment.Kind kind = slices.role(wait).isWait() ? Segment.Kind.HAND_OFF : kindOf(wait);
        emit(wait, release.time(), slices.name(wait), kind);
        crossTo(release.track());
    }

    private void cover(int slice, long from) {
        if (slice == Slices.NONE) {
            emit(slice, from, UNEXPLAINED, Segment.Kind.UNEXPLAINED);
        } else {
            emit(slice, from, slices.name(slice), kindOf(slice));
        }
    }

    private Segment.Kind kindOf(int slice) {
        return switch (slices.role(slice)) {
            case WAIT, LOCK_WAIT -> Segment.Kind.UNEXPLAINED;
            case CHILD_PROCESS -> Segment.Kind.CHILD_PROCESS;
            case GPU_CALL, GPU_WORK -> Segment.Kind.GPU;
            case MPI_CALL -> Segment.Kind.MPI;
            case SPARK_STAGE -> Segment.Kind.HAND_OFF;
            default -> Segment.Kind.CODE;
        };
    }

    private void emit(int slice, long from, String name, Segment.Kind kind) {
        long start = Math.max(from, floor);
        if (start < time) {
            out.accept(new Segment(track, slice, start, time, name, kind));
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
