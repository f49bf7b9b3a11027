package dev.rocprofsys.core.recording;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Period;
import dev.rocprofsys.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** The thread that opens and closes the times of recording. */
final class Windows extends AgentThread {
    private static final long SHORTEST_NANOS = 1_000_000;

    private final Recording recording;
    private final List<Period> periods = new ArrayList<>();

    /** Counted on from the plan, so that a late wake-up does not shift what follows. */
    private long time = System.nanoTime();

    private Windows(Recording recording) {
        super("windows");
        this.recording = recording;
        Configuration configuration = recording.configuration();
        Period first =
                new Period(configuration.get(Settings.TRACE_DELAY), configuration.get(Settings.TRACE_DURATION), 1);
        if (first.delay() > 0 || first.duration() > 0) {
            periods.add(first);
        }
        periods.addAll(configuration.get(Settings.TRACE_PERIODS));
        recording.buffers().setBetweenWindows(periods.get(0).delay() > 0);
    }

    static void start(Recording recording) {
        new Windows(recording).start();
    }

    @Override
    public void run() {
        for (Period period : periods) {
            for (long round = 0; period.repeat() == 0 || round < period.repeat(); round++) {
                if (period.delay() > 0 && !hold(true, period.delay())) {
                    return;
                }
                if (!hold(false, period.duration()) || period.duration() == 0) {
                    return;
                }
            }
        }
        recording.buffers().setBetweenWindows(true);
        recording.noteLastWindowClosed();
    }

    private boolean hold(boolean between, double seconds) {
        recording.buffers().setBetweenWindows(between);
        time += Math.max(SHORTEST_NANOS, (long) (seconds * 1e9));
        return recording.sleepUntil(time);
    }
}
