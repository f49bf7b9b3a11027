package dev.rocprofsys.core.profile;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the slices of one track, and adds each to its row as it ends. */
final class SliceAdder implements TrackSink {
    private static final String DRAWN_SAMPLES = "timer_sampling";

    private static final class Call {
        final @Nullable Call caller;
        final Row row;
        final long start;
        final long cpuStart;
        long inCallees;
        long cpuInCallees;

        Call(@Nullable Call caller, Row row, long start, long cpuStart) {
            this.caller = caller;
            this.row = row;
            this.start = start;
            this.cpuStart = cpuStart;
        }
    }

    private final CallTrees trees;
    private final Track track;
    private CallTrees.@Nullable Tree tree;
    private @Nullable Call innermost;
    private int depth;

    /** Open slices that are left out, all of them inside {@link #innermost}. */
    private int skipped;

    /** The latest reading. A thread's life begins before its first, at 0. */
    private long cpuTime;

    SliceAdder(CallTrees trees, Track track) {
        this.trees = trees;
        this.track = track;
    }

    @Override
    public void cpuTime(long nanos) {
        cpuTime = Math.max(cpuTime, nanos);
    }

    @Override
    public void begin(long time, Name category, Name name, @Nullable Details details) {
        // A track beside a thread repeats time that the thread's own slices already cover.
        if (skipped > 0
                || !trees.keeps(depth)
                || track.neighbour() != null
                || category.text().equals(DRAWN_SAMPLES)) {
            skipped++;
            return;
        }
        if (tree == null) {
            tree = trees.treeOf(track.isThread() ? track.tid() : track.name(), track.name());
        }
        Row row = trees.rowFor(tree, innermost == null ? tree.root() : innermost.row, name);
        innermost = new Call(innermost, row, time, cpuTime);
        depth++;
    }

    @Override
    public void end(long time) {
        if (skipped > 0) {
            skipped--;
            return;
        }
        Call call = Objects.requireNonNull(innermost);
        long wall = time - call.start;
        long cpu = cpuTime - call.cpuStart;
        // Allocate before changing anything: if the heap is full, the drain offers the same event again.
        if (cpuTime > 0) {
            call.row.addCpuTime(cpu, cpu - call.cpuInCallees);
        }
        call.row.times.add(wall, wall - call.inCallees);
        if (call.caller != null && call.row != trees.nowhere) {
            call.caller.inCallees += wall;
            call.caller.cpuInCallees += cpu;
        }
        innermost = call.caller;
        depth--;
    }

    @Override
    public void amend(int sliceDepth, Details details) {}

    @Override
    public void fork(long time, int sliceDepth, long arrow) {}

    @Override
    public void instant(long time, Name category, Name name, @Nullable Details details) {}

    @Override
    public void counter(long time, Name name, Name unit, double value) {}

    @Override
    public void renamed() {}

    @Override
    public void close() {}
}
