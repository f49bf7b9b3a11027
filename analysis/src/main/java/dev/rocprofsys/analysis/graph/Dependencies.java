package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The moments that tasks, threads and waits had to wait for. Steps must end at those, so they are found first. */
final class Dependencies {
    /** Of more tasks and waits than this, the shortest are taken as part of their thread's time, as if throttled. */
    private static final int MOST_NODES = 300_000;
    /** A worker that takes its next task this soon did not wait for it. */
    private static final long BACK_TO_BACK_NANOS = 50_000;

    private static final long SLACK_NANOS = 10_000_000;

    private static final List<Role> NODES = List.of(
            Role.TASK, Role.FORKED_TASK, Role.WAIT, Role.MPI_CALL, Role.GPU_CALL, Role.GPU_WORK, Role.PARALLEL_REGION);

    private final Slices slices;
    private final Releases releases;
    private final WaitStates states;
    private final long shortestNode;
    private final Map<Track, Longs> sources = new HashMap<>();

    Dependencies(Timeline timeline, Releases releases, WaitStates states) {
        this.slices = timeline.slices();
        this.releases = releases;
        this.states = states;
        this.shortestNode = shortestNode();
        Stream.concat(NODES.stream(), Stream.of(Role.LIFE, Role.PROGRAM, Role.CHILD_PROCESS))
                .flatMapToInt(slices::with)
                .filter(this::isNode)
                .forEach(slice -> Stream.of(startOf(slice), releaseOf(slice))
                        .filter(Objects::nonNull)
                        .forEach(source -> sources.computeIfAbsent(source.track(), unused -> new Longs())
                                .add(source.time())));
    }

    /** Whether the slice has steps of its own. */
    boolean isNode(int slice) {
        return switch (slices.role(slice)) {
            case PROGRAM, LIFE, CHILD_PROCESS -> true;
            case TASK, FORKED_TASK, WAIT, MPI_CALL, GPU_CALL, GPU_WORK, PARALLEL_REGION ->
                slices.duration(slice) >= shortestNode;
            default -> false;
        };
    }

    /** When there were tasks that are no nodes. */
    Intervals leftOutTasks() {
        Intervals.Builder spans = new Intervals.Builder(SLACK_NANOS);
        IntStream.concat(slices.with(Role.TASK), slices.with(Role.FORKED_TASK))
                .limit(shortestNode == 0 ? 0 : Long.MAX_VALUE)
                .filter(task -> !isNode(task))
                .forEach(task -> spans.add(slices.start(task), slices.end(task)));
        return spans.build();
    }

    /** In order, the times on the track that others waited for. */
    long[] sourcesOn(Track track) {
        return sources.getOrDefault(track, new Longs()).sorted();
    }

    /** When the slice could have begun, had there been a thread for it. */
    @Nullable
    Moment startOf(int slice) {
        int cause = slices.cause(slice);
        if (cause == Slices.NONE
                && slices.is(slice, Role.LIFE)
                && slice + 1 < slices.track(slice).limit()) {
            // A thread for one task has the task's arrow.
            boolean hasTask = slices.parent(slice + 1) == slice && slices.is(slice + 1, Role.TASK);
            cause = hasTask && slices.track(slice).tid() == 0 ? slices.cause(slice + 1) : Slices.NONE;
        }
        if (cause == Slices.NONE || !slices.isOutermost(slice) || slices.is(slice, Role.WAIT)) {
            return null;
        }
        long time = slices.departure(cause, slice);
        if (slices.is(slice, Role.FORKED_TASK) && followsAtOnce(slice)) {
            // An arrow does not say when in its slice a task was forked, and this one lay in a queue.
            time = Math.min(time, slices.start(cause) + 1);
        }
        return new Moment(slices.track(cause), time);
    }

    @Nullable
    Moment releaseOf(int slice) {
        return slices.is(slice, Role.WAIT) && states.of(slice) != State.WAITING ? null : releases.of(slice);
    }

    private boolean followsAtOnce(int task) {
        int before = slices.previousSibling(task);
        return before != Slices.NONE && slices.start(task) - slices.end(before) < BACK_TO_BACK_NANOS;
    }

    private long shortestNode() {
        Longs durations = new Longs();
        NODES.forEach(role -> slices.with(role).forEach(slice -> durations.add(slices.duration(slice))));
        if (durations.size() <= MOST_NODES) {
            return 0;
        }
        long[] sample = new Random(1)
                .ints(MOST_NODES, 0, durations.size())
                .mapToLong(durations::get)
                .sorted()
                .toArray();
        return sample[(int) (MOST_NODES * (1 - MOST_NODES / (double) durations.size()))] + 1;
    }
}
