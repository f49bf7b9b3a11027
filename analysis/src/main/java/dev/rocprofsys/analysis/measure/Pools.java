package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts tasks into the pools that they were submitted to. */
public final class Pools {
    private record Key(TracedProcess process, String name) {}

    private final Slices slices;
    private final Map<Key, Pool> pools = new LinkedHashMap<>();

    public Pools(Timeline timeline, Blocking blocking, Totals totals) {
        slices = timeline.slices();
        boolean manyProcesses = slices.with(Role.PROGRAM).limit(2).count() > 1;
        slices.with(Role.TASK)
                .filter(this::isSubmitted)
                .forEach(task -> pools.computeIfAbsent(
                                keyOf(task),
                                key -> new Pool(
                                        manyProcesses ? key.name + " in " + key.process.name() : key.name, slices))
                        .add(task));
        if (pools.isEmpty()) {
            return;
        }
        IntStream.concat(slices.with(Role.WAIT), slices.with(Role.LOCK_WAIT)).forEach(wait -> {
            Pool pool = around(wait);
            if (pool != null) {
                pool.waitingNanos += slices.duration(wait);
            }
        });
        for (Track track : timeline.tracks()) {
            Observed.distribute(track, blocking, time -> {
                Pool pool = around(slices.at(track, time));
                return pool == null ? null : pool.observed;
            });
        }
        Map<String, Long> unplaced = totals.all().stream()
                .filter(total -> total.throttled() > 0)
                .collect(Collectors.toMap(total -> total.name, Totals.Total::count, Long::sum, HashMap::new));
        if (!unplaced.isEmpty()) {
            pools.values().stream()
                    .flatMapToInt(Pool::tasks)
                    .forEach(task -> unplaced.computeIfPresent(slices.name(task), (name, count) -> count - 1));
        }
        pools.values().stream()
                .sorted(Comparator.comparingInt(pool -> -pool.tasks.size()))
                .forEach(pool -> pool.finish(
                        task -> Objects.requireNonNullElse(unplaced.remove(task), 0L),
                        timeline.gaps().any()));
    }

    /** The busiest first. */
    public List<Pool> all() {
        return pools.values().stream()
                .sorted(Comparator.comparingLong(pool -> -pool.figures().workNs()))
                .toList();
    }

    /** The pool of the task that the slice is, or is inside. */
    public @Nullable Pool around(int slice) {
        int task = slice;
        while (task != Slices.NONE && !(slices.is(task, Role.TASK) && isSubmitted(task))) {
            task = slices.parent(task);
        }
        return task == Slices.NONE ? null : pools.get(keyOf(task));
    }

    private boolean isSubmitted(int task) {
        return slices.is(slices.cause(task), Role.SUBMIT);
    }

    private Key keyOf(int task) {
        String name = slices.label(slices.cause(task)).detail();
        return new Key(slices.track(task).process(), name.isEmpty() ? "(unnamed)" : name);
    }
}
