package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.SummedWaits;
import dev.rocprofsys.analysis.timeline.ThreadTimes;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides the time that a thread spends outside the slices of its waits. Between two readings of the thread's clocks,
 * each state is taken to be spread evenly. Idle time goes first to the gaps between a worker's tasks.
 */
final class ClockWindows {
    /** Time off the CPU below this share of a window is the noise of a virtual machine, and no hidden wait. */
    private static final double LEAST_UNEXPLAINED = 0.3;
    /** A thread that runs has its clocks read sooner than this. */
    private static final long READING_NANOS = 150_000_000;

    private static final int MAX_SITES = 4;

    /** Where some of a thread's time lies. All that of a thread that is no worker counts as in a task. */
    enum Stretch {
        IN_A_TASK,
        BETWEEN_TASKS,
        /** Between tasks, and ended by the next one's submission. */
        BEFORE_A_TASK
    }

    /** What holds for all threads. */
    record Context(WaitStates states, long resolution, boolean hasClocks, boolean hasRunnable, boolean hasThrottled) {}

    /** The windows' bounds, from the thread's start to its end. */
    private final Longs bounds = new Longs();

    private final List<ThreadTimes> readings = new ArrayList<>();
    private final Track track;
    private final ThreadHabits habits;
    private final Context context;
    private final long[] inTasks;
    private final long[] betweenTasks;
    private final long[] inCalls;
    private final Map<Integer, Tally<Portion>> summed = new HashMap<>();
    /** For each window, the share of its busy time in each state. */
    private final List<List<Portion>> busy = new ArrayList<>();

    /** What the time off the CPU is that no wait accounts for. */
    private final Portion hiddenPortion;

    private final double[] idle;
    // The shares of each window's calls in which the thread was not blocked.
    private final double[] runningInCalls;
    private final double[] readyInCalls;

    ClockWindows(Track track, ThreadHabits habits, Context context) {
        this.track = track;
        this.habits = habits;
        this.context = context;
        // Monitors are only glimpsed every few milliseconds, so a thread that often waits for one waits for longer than
        // was seen.
        hiddenPortion = habits.atMonitors.total() > habits.lifetime() / 10
                ? Portion.all(State.CONTENDED, habits.atMonitors.ranked().get(0))
                : Portion.all(State.UNEXPLAINED, null);
        bounds.add(habits.start);
        List<ThreadTimes> all = track.times();
        for (ThreadTimes reading : all) {
            long time = Math.min(reading.time(), habits.end);
            long since = time - bounds.get(bounds.size() - 1);
            if (since >= context.resolution || (since > 0 && reading.equals(all.get(all.size() - 1)))) {
                extendTo(time);
                readings.add(reading);
            }
        }
        extendTo(habits.end);
        inTasks = new long[size()];
        betweenTasks = new long[size()];
        idle = new double[size()];
        inCalls = new long[size()];
        runningInCalls = new double[size()];
        readyInCalls = new double[size()];
    }

    int at(long time) {
        return Math.max(0, Math.min(size() - 1, bounds.countBelow(time + 1) - 1));
    }

    long end(int window) {
        return window == size() - 1 ? Long.MAX_VALUE : bounds.get(window + 1);
    }

    /** Counts time that is in no wait's slice and in no pause. */
    void add(int window, long nanos, boolean inTask) {
        (inTask ? inTasks : betweenTasks)[window] += nanos;
    }

    /** Counts time in a wait's slice that is blocked only as far as the clocks leave room for it. */
    void addCall(int window, long nanos) {
        inCalls[window] += nanos;
    }

    /** Call this once all time has been added. */
    void divide() {
        track.summedWaits().forEach(this::spread);
        ThreadTimes before = new ThreadTimes(habits.start, 0, 0, 0, 0);
        for (ThreadTimes reading : readings) {
            divide(at(Math.min(reading.time(), habits.end) - 1) + 1, before, reading);
            before = reading;
        }
        boolean isRead = track.tid() != 0 || before.time() > habits.lastStart;
        boolean stopped = context.hasClocks && isRead && habits.end - before.time() > READING_NANOS;
        divide(size(), before, stopped ? before : null);
    }

    List<Portion> portions(int window, Stretch stretch) {
        double idleBetween = Math.min(idle[window], (double) betweenTasks[window]);
        double idleShare = stretch == Stretch.IN_A_TASK
                ? Math.min(1, (idle[window] - idleBetween) / Math.max(1, inTasks[window]))
                : betweenTasks[window] == 0 ? 1 : idleBetween / betweenTasks[window];
        List<Portion> portions = new ArrayList<>();
        boolean awaitsLoad = habits.isEventLoop() && stretch != Stretch.BEFORE_A_TASK;
        portions.add(Portion.all(awaitsLoad ? State.PACED : State.IDLE, null).scaled(idleShare));
        busy.get(window).forEach(portion -> portions.add(portion.scaled(1 - idleShare)));
        return portions;
    }

    List<Portion> portionsOfCall(int window, WaitSite site) {
        return List.of(
                Portion.all(State.BLOCKED, site).scaled(1 - runningInCalls[window] - readyInCalls[window]),
                Portion.all(State.RUNNING, null).scaled(runningInCalls[window]),
                Portion.all(State.READY, null).scaled(readyInCalls[window]));
    }

    private int size() {
        return Math.max(1, bounds.size() - 1);
    }

    /** Without readings, a grid keeps the samples and summed waits in their places. */
    private void extendTo(long time) {
        long grid = Math.max(context.resolution, READING_NANOS / 3);
        for (long next = bounds.get(bounds.size() - 1) + grid; !context.hasClocks && next < time; next += grid) {
            bounds.add(next);
        }
        if (time > bounds.get(bounds.size() - 1) || bounds.size() == 1) {
            bounds.add(time);
        }
    }

    /** The waits lie where the thread had time for them. */
    private void spread(SummedWaits waits) {
        Portion portion = new Portion(
                context.states.of(track, waits),
                1,
                waits.site(),
                track.process().thread(waits.wakerTid()));
        IntToDoubleFunction room = window -> (double) (inTasks[window] + betweenTasks[window])
                * Math.max(0, Math.min(waits.to(), bounds.get(window + 1)) - Math.max(waits.from(), bounds.get(window)))
                / Math.max(1, bounds.get(window + 1) - bounds.get(window));
        int first = at(waits.from());
        int last = at(waits.to());
        double total = IntStream.rangeClosed(first, last).mapToDouble(room).sum();
        for (int window = first; window <= last && total > 0; window++) {
            summed.computeIfAbsent(window, unused -> new Tally<>())
                    .add(portion, (long) (waits.nanos() * room.applyAsDouble(window) / total));
        }
    }

    /** Divides the windows up to that one, which lie between those readings. With no second reading, all is CPU time. */
    private void divide(int limit, ThreadTimes before, @Nullable ThreadTimes after) {
        int first = busy.size();
        double open = sum(first, limit, window -> inTasks[window] + betweenTasks[window]);
        double gaps = sum(first, limit, window -> betweenTasks[window]);
        double waited = sum(first, limit, window -> summedIn(window).total());
        // A virtual thread has only an idle clock.
        boolean virtual = track.tid() == 0;
        double cpu =
                after == null || (virtual && !before.equals(after)) ? open : Math.max(0, after.cpu() - before.cpu());
        double runnable = after == null ? 0 : Math.max(0, after.runnable() - before.runnable());
        double idleNanos = after == null
                ? (context.hasThrottled || virtual ? 0 : gaps)
                : Math.max(0, after.idle() - before.idle());
        // Gaps between tasks that no clock accounts for are idle too, as is a loop whose clocks have stopped.
        double unaccounted = Math.max(0, open - idleNanos - waited - cpu - runnable);
        idleNanos += habits.isEventLoop() && before.equals(after)
                ? unaccounted
                : Math.min(unaccounted, Math.max(0, gaps - idleNanos));
        if (!context.hasClocks && !context.hasThrottled) {
            idleNanos = gaps;
        }
        double outsideCalls = Math.max(1, open - idleNanos - waited);
        double calls = sum(first, limit, window -> inCalls[window]);
        double unblocked = after == null || virtual ? 0 : Math.min(calls, Math.max(0, cpu + runnable - outsideCalls));
        double active = outsideCalls + unblocked;
        double running = Math.min(1, cpu / active);
        double hidden = Math.max(0, 1 - running - runnable / active);
        boolean explained = (hidden < LEAST_UNEXPLAINED && hiddenPortion.site() == null)
                || (!context.hasRunnable && running > LEAST_UNEXPLAINED / 3);
        for (int window = first; window < limit; window++) {
            double inGaps = Math.min(idleNanos, gaps);
            idle[window] = inGaps * betweenTasks[window] / Math.max(1, gaps)
                    + Math.min(1, (idleNanos - inGaps) / Math.max(1, open - gaps)) * inTasks[window];
            runningInCalls[window] = running * unblocked / Math.max(1, calls);
            readyInCalls[window] = (1 - running) * unblocked / Math.max(1, calls);
            busy.add(busyPortions(window, running, explained ? 0 : hidden));
        }
    }

    private List<Portion> busyPortions(int window, double running, double hidden) {
        Tally<Portion> waits = summedIn(window);
        double time = Math.max(1, inTasks[window] + betweenTasks[window] - idle[window]);
        double waiting = Math.min(1, waits.total() / time);
        List<Portion> largest = waits.ranked().stream().limit(MAX_SITES).toList();
        double listed = Math.max(1, largest.stream().mapToLong(waits::get).sum());
        List<Portion> portions = new ArrayList<>();
        largest.forEach(portion -> portions.add(portion.scaled(waiting * waits.get(portion) / listed)));
        double spinning = spinningShare(window);
        double rest = 1 - waiting;
        portions.add(Portion.all(State.RUNNING, null).scaled(rest * running * (1 - spinning)));
        portions.add(Portion.all(State.READY, null).scaled(rest * (1 - running - hidden) * (1 - spinning)));
        portions.add(Portion.all(State.POLLING, null).scaled(rest * (1 - hidden) * spinning));
        portions.add(hiddenPortion.scaled(rest * hidden));
        return portions;
    }

    private double spinningShare(int window) {
        Tally<Boolean> spinning = new Tally<>();
        track.samples(Samples.Source.CPU)
                .between(bounds.get(window), bounds.get(window + 1))
                .forEach(sample -> spinning.add(sample.stack().isSpinning(), sample.weight()));
        return spinning.share(true);
    }

    private Tally<Portion> summedIn(int window) {
        return summed.getOrDefault(window, new Tally<>());
    }

    private static double sum(int from, int to, IntToLongFunction nanos) {
        return IntStream.range(from, to).mapToLong(nanos).asDoubleStream().sum();
    }
}
