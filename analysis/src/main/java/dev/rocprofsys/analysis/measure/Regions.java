package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures each run of each parallel region, and sums them by name. */
public final class Regions {
    private final Slices slices;
    private final Membership membership;
    private final Map<String, Region> regions = new LinkedHashMap<>();

    public Regions(Timeline timeline, Totals totals, Activity activity) {
        slices = timeline.slices();
        membership = new Membership(slices);
        if (membership.runs.length == 0) {
            return;
        }
        Runs runs = new Runs(membership.runs.length);
        for (Track track : timeline.tracks()) {
            slices.visit(track, runs);
        }
        runs.addToRegions();
        for (Region region : regions.values()) {
            // Once a kind is throttled, a later region may have none of its tasks to show.
            region.taskNames.add(region.label().name().replaceFirst("^parallel ", "task "));
            long throttled =
                    region.taskNames.stream().mapToLong(totals::throttled).sum();
            String name = region.label().name();
            region.finish(
                    throttled,
                    totals.throttled(name),
                    totals.allNanos(name),
                    activity,
                    timeline.gaps().any());
        }
    }

    /** The longest first. */
    public List<Region> all() {
        return regions.values().stream()
                .sorted(Comparator.comparingLong(region -> -region.figures().wallNs()))
                .toList();
    }

    /** The innermost region that the slice works for. */
    public @Nullable Region around(int slice) {
        int run = membership.runOf(slice);
        return run == Membership.NO_RUN ? null : regionOf(run);
    }

    private Region regionOf(int run) {
        Label label = slices.label(membership.runs[run]);
        Region region = regions.get(label.name());
        return region != null ? region : regions.computeIfAbsent(label.name(), name -> new Region(label));
    }

    /** The figures of each run, in columns. Tracks come one by one, so a run needs only one thread's sum at a time. */
    private final class Runs implements Slices.Visitor {
        private final long[] work;
        private final long[] workOfThread;
        private final long[] busiest;
        private final long[] end;
        private final int[] threads;
        private final int[] tasks;
        private final Track[] lastThread;

        /** The sizes so far of the tasks that are open on this track. */
        private final long[] sizes = new long[Slices.MAX_DEPTH + 2];

        private int depth;

        Runs(int count) {
            work = new long[count];
            workOfThread = new long[count];
            busiest = new long[count];
            end = new long[count];
            threads = new int[count];
            tasks = new int[count];
            lastThread = new Track[count];
        }

        @Override
        public void enter(int slice) {
            if (slices.is(slice, Role.FORKED_TASK)) {
                sizes[++depth] = 0;
            }
        }

        @Override
        public void self(int slice, long from, long to) {
            int run = membership.runOf(slice);
            if (run == Membership.NO_RUN
                    || slices.is(slice, Role.PARALLEL_REGION)
                    || (slices.is(slice, Role.WAIT)
                            && slices.waitOf(slice).site().kind().isForCompletion())) {
                return;
            }
            sizes[depth] += to - from;
            // The work of a nested region is also that of the regions around it.
            for (int level = 0; run != Membership.NO_RUN && level < Slices.MAX_DEPTH; level++) {
                add(run, slices.track(slice), to - from);
                run = membership.runOf(slices.parent(membership.runs[run]));
            }
        }

        @Override
        public void leave(int slice) {
            if (!slices.is(slice, Role.FORKED_TASK)) {
                return;
            }
            long size = sizes[depth--];
            int run = membership.runOf(slice);
            if (run != Membership.NO_RUN) {
                tasks[run]++;
                end[run] = Math.max(end[run], slices.end(slice));
                Region region = regionOf(run);
                region.taskSizes.add(size);
                region.taskNames.add(slices.name(slice));
                region.inCommonPool |= slices.track(slice).name().startsWith("ForkJoinPool.commonPool");
            }
        }

        private void add(int run, Track thread, long nanos) {
            if (lastThread[run] != thread) {
                lastThread[run] = thread;
                workOfThread[run] = 0;
                threads[run]++;
            }
            work[run] += nanos;
            workOfThread[run] += nanos;
            busiest[run] = Math.max(busiest[run], workOfThread[run]);
        }

        /** A region with no tasks ran on its caller alone. One that was only submitted lasts until its last task ends. */
        void addToRegions() {
            for (int run = 0; run < work.length; run++) {
                int slice = membership.runs[run];
                long alone = tasks[run] == 0 ? slices.duration(slice) : 0;
                int parallelism = (int) Math.min(Short.MAX_VALUE, Math.max(1, slices.number(slice)));
                regionOf(run).parallelism = Math.max(regionOf(run).parallelism, parallelism);
                regionOf(run)
                        .add(
                                slices.start(slice),
                                Math.max(slices.end(slice), end[run]),
                                Math.max(alone, work[run]),
                                Math.max(alone, busiest[run]),
                                Math.max(parallelism, threads[run]));
            }
        }
    }
}
