package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.graph.Portion;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** How many of the program's threads are busy over time: running, or ready to. Waiting and spinning do not count. */
public final class Activity {
    private static final int SLOTS = 2000;
    /** On average, more than one thread is busy from here on. */
    private static final double PARALLEL = 1.5;

    private final Timeline timeline;
    private final long slotNanos;
    private final double[] busy = new double[SLOTS];
    private final double[] atLocks = new double[SLOTS];

    public Activity(WaitGraph graph) {
        timeline = graph.timeline();
        slotNanos = Math.max(1, (timeline.wall() + SLOTS - 1) / SLOTS);
        Steps steps = graph.steps();
        for (int step = 0; step < steps.size(); step++) {
            boolean counts = !steps.strand(step).isBackground();
            for (Portion portion : steps.portions(step)) {
                boolean isBusy = portion.state() == State.RUNNING || portion.state() == State.READY;
                // A thread that has been woken, and has not run yet, is still at the site of its wait.
                if (counts && isBusy && portion.site() == null) {
                    add(busy, steps.from(step), steps.to(step), steps.nanos(step, portion));
                }
                if (portion.isAt(site -> site.kind().isForLock())) {
                    add(atLocks, steps.from(step), steps.to(step), steps.nanos(step, portion));
                }
            }
        }
    }

    /** The mean number of busy threads in that span. */
    public double busy(long from, long to) {
        double area = 0;
        for (int slot = slotOf(from); slot <= slotOf(to - 1); slot++) {
            area += busy[slot] * overlap(slot, from, to);
        }
        return area / Math.max(1, to - from);
    }

    /** When at most one thread is busy. */
    public Intervals serial() {
        return where(slot -> busy[slot] < PARALLEL);
    }

    /** When at most one thread has work, counting those that a lock keeps from it. */
    public Intervals lonely() {
        return where(slot -> busy[slot] + atLocks[slot] < PARALLEL);
    }

    private void add(double[] slots, long from, long to, long nanos) {
        for (int slot = slotOf(from); nanos > 0 && slot <= slotOf(to - 1); slot++) {
            slots[slot] += nanos / (double) (to - from) * overlap(slot, from, to) / slotNanos;
        }
    }

    private Intervals where(IntPredicate slots) {
        Intervals.Builder serial = new Intervals.Builder();
        IntStream.range(0, SLOTS).filter(slots).forEach(slot -> serial.add(startOf(slot), startOf(slot + 1)));
        return serial.build().intersect(timeline.span()).minus(timeline.silence());
    }

    private int slotOf(long time) {
        return (int) Math.max(0, Math.min(SLOTS - 1, (time - timeline.start()) / slotNanos));
    }

    private long startOf(int slot) {
        return timeline.start() + slot * slotNanos;
    }

    private long overlap(int slot, long from, long to) {
        return Math.max(0, Math.min(to, startOf(slot + 1)) - Math.max(from, startOf(slot)));
    }
}
