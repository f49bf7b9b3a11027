package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.timeline.Label;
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
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts tasks into the pools that they were submitted to. */
public final class Pools {
    private record Key(TracedProcess process, String name) {}

    private final Slices slices;
    private final Map<Track, Pool> byWorker = new LinkedHashMap<>();
    private final Map<Key, Pool> pools = new LinkedHashMap<>();

    public Pools(WaitGraph graph, Totals totals) {
        Timeline timeline = graph.timeline();
        slices = timeline.slices();
        boolean manyProcesses = slices.with(Role.PROGRAM).limit(2).count() > 1;
        Map<Label, Pool> byKind = new HashMap<>();
        slices.with(Role.TASK).filter(this::isSubmitted).forEach(task -> {
            Pool pool = pools.computeIfAbsent(
                    keyOf(task),
                    key -> new Pool(manyProcesses ? key.name + " in " + key.process.name() : key.name, slices));
            pool.add(task);
            byKind.putIfAbsent(slices.label(task), pool);
            Track worker = slices.track(task);
            if (slices.isOutermost(task)) {
                byWorker.putIfAbsent(worker, pool);
                pool.workers = pool.workers == null ? graph.poolOf(worker) : pool.workers;
            }
        });
        // Under the throttle, a run may have lost its arrow.
        slices.with(Role.TASK)
                .filter(task -> !isSubmitted(task) && slices.isOutermost(task))
                .forEach(task -> {
                    // Virtual threads share their lanes, so there the task's kind says more.
                    Track worker = slices.track(task);
                    Pool pool = worker.tid() == 0 ? byKind.get(slices.label(task)) : byWorker.get(worker);
                    if (pool != null && totals.throttled(slices.name(task)) > 0) {
                        pool.add(task);
                    }
                });
        byWorker.forEach((worker, pool) -> graph.visit(graph.stepsOf(worker), (step, portion, nanos) -> {
            if (portion.site() != null && portion.state() != State.PAUSED) {
                pool.blockedNanos += nanos;
            }
        }));
        Map<String, Totals.Total> unclaimed = totals.all().stream()
                .filter(total -> total.throttled() > 0)
                .collect(Collectors.toMap(total -> total.name, total -> total, (first, second) -> first, HashMap::new));
        pools.values().stream()
                .sorted(Comparator.comparingInt(pool -> -pool.tasks.size()))
                .forEach(pool -> pool.finish(task -> Optional.ofNullable(unclaimed.remove(task)), timeline));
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
