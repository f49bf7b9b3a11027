package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.timeline.Counter;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The count and time of each name of region and task, with the runs that the throttle only counted. */
public final class Totals {
    private static final String THROTTLED = " (throttled)";

    /** A slice inside another of the same name adds to the count, but not to the time. */
    public static final class Total {
        public final String name;
        public final boolean task;
        private long recorded;
        private long throttled;
        private long nanos;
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
    }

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
        for (Counter counter : timeline.counters(name -> name.startsWith("task ") && name.endsWith(THROTTLED))) {
            String name = counter.name().substring(0, counter.name().length() - THROTTLED.length());
            // The counter runs from the program's start, which a ring buffer may have dropped.
            double dropped = timeline.gaps().lacksStart() ? counter.value(0) : 0;
            of(name, true).throttled += (long) (counter.last() - dropped);
        }
    }

    public Collection<Total> all() {
        return totals.values();
    }

    public long throttled(String name) {
        Total total = totals.get(name);
        return total == null ? 0 : total.throttled;
    }

    public boolean hasThrottled() {
        return all().stream().anyMatch(total -> total.throttled > 0);
    }

    public static List<Counter> throttleCounters(Timeline timeline, String task) {
        return timeline.counters((task + THROTTLED)::equals);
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
