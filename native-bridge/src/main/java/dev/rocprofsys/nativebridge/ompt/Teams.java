package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.NativeThread;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which threads work on which parallel region, and passes each record to the threads that it concerns.
 *
 * <p>A worker hears of a region's end only when the next region wakes it, if one ever does. So the record that ends the
 * primary thread's task goes to the workers too. By then each has reached the closing barrier.
 */
final class Teams {
    private static final String THREAD_NAME = "OpenMP worker";
    private static final int INITIAL_TASK = 1;

    private final MergingSink sink;
    private final Map<Long, List<NativeThread>> workersByRegion = new HashMap<>();

    /** The regions that a thread is the primary thread of, the innermost first. */
    private final Map<NativeThread, Deque<Long>> regionsByPrimary = new HashMap<>();

    /** Workers whose region lost records. Nothing would end their slices, so they get none until their next region. */
    private final Set<NativeThread> strays = new HashSet<>();

    Teams(MergingSink sink) {
        this.sink = sink;
    }

    void route(NativeRecord record) {
        NativeThread thread = sink.threadOf(record, THREAD_NAME);
        int event = (int) record.word(0);
        if (event == OmptCallbacks.PARALLEL_BEGIN) {
            workersByRegion.put(record.word(1), new ArrayList<>());
            regionsByPrimary
                    .computeIfAbsent(thread, first -> new ArrayDeque<>())
                    .push(record.word(1));
        } else if (event == OmptCallbacks.IMPLICIT_TASK && !routeTask(record, thread)) {
            return;
        }
        if (!strays.contains(thread)) {
            thread.defer(record);
        }
    }

    /** For when records have been dropped. */
    void forget() {
        workersByRegion.values().forEach(strays::addAll);
        workersByRegion.clear();
        regionsByPrimary.clear();
    }

    /** Tells whether the task's own thread has anything to draw. */
    private boolean routeTask(NativeRecord record, NativeThread thread) {
        boolean begins = record.word(2) == OmptCallbacks.SCOPE_BEGIN;
        boolean primary = (int) record.word(4) == 0;
        if ((record.word(5) & INITIAL_TASK) != 0) {
            return false;
        }
        if (begins && !primary) {
            enrol(thread, workersByRegion.get(record.word(1)));
        } else if (!begins && primary) {
            dismissWorkers(thread, record);
        }
        return begins || primary;
    }

    private void enrol(NativeThread worker, @Nullable List<NativeThread> team) {
        if (team == null) {
            strays.add(worker);
        } else {
            strays.remove(worker);
            team.add(worker);
        }
    }

    private void dismissWorkers(NativeThread primary, NativeRecord end) {
        Deque<Long> regions = regionsByPrimary.get(primary);
        if (regions != null) {
            Objects.requireNonNull(workersByRegion.remove(regions.pop())).forEach(worker -> worker.defer(end));
            if (regions.isEmpty()) {
                regionsByPrimary.remove(primary);
            }
        }
    }
}
