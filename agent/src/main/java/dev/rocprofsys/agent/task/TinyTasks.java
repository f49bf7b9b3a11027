package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Source;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The short cut for a throttled class of fork-join tasks. Such a task takes some 20 ns, so there is time for a few plain
 * reads and no more. Its fields are hints that threads share without synchronization.
 */
public final class TinyTasks implements Source {
    /** At the start of a region, at each pass of the drain and after a long run, this many runs are timed. */
    private static final int RUNS_TO_TIME = 4;

    private static final int SLOTS = 256;

    /** One thread's count of throttled runs. */
    static final class Tally {
        // Padded, since the collector moves the tallies of all threads next to each other.
        @SuppressWarnings("UnusedVariable")
        private long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

        long runs;

        @SuppressWarnings("UnusedVariable")
        private long pad7, pad8, pad9, pad10, pad11, pad12, pad13;

        private long reported;
        private @Nullable Thread owner;
        private @Nullable Class<?> type;
        private @Nullable Throttle throttle;

        void flush() {
            long now = runs;
            if (throttle != null && now != reported) {
                throttle.count(now - reported);
            }
            reported = now;
        }
    }

    private final Tally[] byThread = new Tally[SLOTS];
    private @Nullable Class<?> throttledType;
    private int runsToTime;

    TinyTasks() {
        Arrays.fill(byThread, new Tally());
    }

    public boolean isThrottled(Object task) {
        return task.getClass() == throttledType;
    }

    /** Counts a run, unless it needs more than that. */
    public boolean count(Object task) {
        // No call here is conditional. The JIT compiles this before the throttle closes, and inlines only what ran
        // then.
        Thread thread = Thread.currentThread();
        Tally tally = byThread[(int) Threads.idOf(thread) & (SLOTS - 1)];
        Class<?> type = task.getClass();
        if (type != throttledType || tally.owner != thread || tally.type != type) {
            return false;
        }
        tally.runs++;
        return true;
    }

    /** Counts a run that is being timed, and opens the short cut if no more need be. */
    void countTimed(Tally tally, Object task, Throttle throttle) {
        tally.flush();
        tally.owner = Thread.currentThread();
        tally.type = task.getClass();
        tally.throttle = throttle;
        tally.runs++;
        int slot = (int) Threads.idOf(Thread.currentThread()) & (SLOTS - 1);
        if (byThread[slot] != tally) {
            byThread[slot] = tally;
        }
        if (throttle.isSuspicious()) {
            timeNextRuns();
        } else if (runsToTime > 0) {
            runsToTime--;
        } else if (!isThrottled(task) && !CodeName.isJdk(task.getClass())) {
            // One class of the JDK's serves many callers, so its tasks cannot be told by their class.
            throttledType = task.getClass();
        }
    }

    @Override
    public void poll() {
        timeNextRuns();
    }

    void timeNextRuns() {
        runsToTime = RUNS_TO_TIME;
        throttledType = null;
    }
}
