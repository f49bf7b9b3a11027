package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.core.event.EventNames;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** The count and time of each name of region and task, with the runs that the throttle only counted. */
public final class Totals {

    /** A slice inside another of the same name adds to the count, but not to the time. */
    public static final class Total {
        public final String name;
        public final boolean task;
        private long recorded;
        private long throttled;
        private long nanos;
        private long throttledNanos = -1;
        private int depth;

        private Total(String name, boolean task) {
            this.name = name;
            this.task = task;
        }

        public long recorded() {
            return recorded;
        }

        public long throttled() {
            return throttled;
        }

        public long count() {
            return recorded + throttled;
        }

        /** That of the recorded runs. */
        public long nanos() {
            return nanos;
        }

        /** That of all runs. The first release did not time the throttled ones, which are then taken to be like the others. */
        public long allNanos() {
            double others = throttledNanos >= 0 ? throttledNanos : nanos * (throttled / (double) Math.max(1, recorded));
            return nanos + (long) Math.min(others, MAX_COUNTED);
        }
    }

    /** More than any run has, and too little for a sum to overflow. */
    private static final double MAX_COUNTED = 1e16;

    private final Map<String, Total> totals = new LinkedHashMap<>();

    public Totals(Timeline timeline) {
        Slices slices = timeline.slices();
        Slices.Visitor adder = new Slices.Visitor() {
            @Override
            public void enter(int slice) {
                if (isCounted(slices.role(slice))) {
                    Total total = of(slices.name(slice), slices.role(slice).isTask());
                    total.recorded++;
                    total.nanos += total.depth++ == 0 ? slices.duration(slice) : 0;
                }
            }

            @Override
            public void self(int slice, long from, long to) {}

            @Override
            public void leave(int slice) {
                if (isCounted(slices.role(slice))) {
                    of(slices.name(slice), false).depth--;
                }
            }
        };
        timeline.tracks().forEach(track -> slices.visit(track, adder));
        addCounters(timeline, EventNames.THROTTLED_SUFFIX, (total, count) -> total.throttled += count);
        addCounters(
                timeline,
                EventNames.THROTTLED_TIME_SUFFIX,
                (total, nanos) -> total.throttledNanos = Math.max(0, total.throttledNanos) + nanos);
    }

    public Collection<Total> all() {
        return totals.values();
    }

    public long throttled(String name) {
        Total total = totals.get(name);
        return total == null ? 0 : total.throttled;
    }

    public long allNanos(String name) {
        Total total = totals.get(name);
        return total == null ? 0 : total.allNanos();
    }

    private void addCounters(Timeline timeline, String suffix, ObjLongConsumer<Total> sum) {
        for (Counter counter : timeline.counters(name -> name.endsWith(suffix))) {
            String name = counter.name().substring(0, counter.name().length() - suffix.length());
            boolean task = name.startsWith(EventNames.TASK_PREFIX);
            if (task || name.startsWith(EventNames.PARALLEL_PREFIX) || totals.containsKey(name)) {
                // The counter runs from the program's start, which a ring buffer may have dropped.
                double dropped = timeline.gaps().lacksStart() ? counter.value(0) : 0;
                sum.accept(of(name, task), (long) Math.max(0, Math.min(counter.last() - dropped, MAX_COUNTED)));
            }
        }
    }

    private Total of(String name, boolean task) {
        Total total = totals.get(name);
        return total != null ? total : totals.computeIfAbsent(name, unused -> new Total(name, task));
    }

    private static boolean isCounted(Role role) {
        return switch (role) {
            case CODE, PARALLEL_REGION, TASK, FORKED_TASK, SPARK_TASK, SPARK_STAGE, CHILD_PROCESS, GPU_WORK, MPI_CALL ->
                true;
            default -> false;
        };
    }
}
