package dev.rocprofsys.core.counter;

import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.core.settings.Settings;

/** Says when counters are sampled. Threads that share one take their samples at the same moments. */
public final class Schedule implements Source {
    private final Recording recording;
    private final long start = System.nanoTime();
    private final long periodNanos;
    private final long durationNanos;
    private volatile boolean stopped;

    public Schedule(Recording recording) {
        this.recording = recording;
        double hertz = recording.configuration().get(Settings.PROCESS_SAMPLING_FREQ);
        double seconds = recording.configuration().get(Settings.PROCESS_SAMPLING_DURATION);
        this.periodNanos = (long) (1e9 / (hertz > 0 ? hertz : Settings.PROCESS_SAMPLING_FREQ.defaultValue()));
        this.durationNanos = seconds > 0 ? (long) (seconds * 1e9) : Long.MAX_VALUE;
    }

    /** Takes a sample now and at each tick until the end. Ticks that a slow sample has missed are skipped. */
    public void repeat(Runnable sample) {
        do {
            try {
                if (recording.buffers().isRecording()) {
                    sample.run();
                }
            } catch (OutOfMemoryError e) {
                // The application may yet free its heap.
            }
        } while (recording.sleepUntil(start + (elapsed() / periodNanos + 1) * periodNanos)
                && !stopped
                && !recording.isPastLastWindow()
                && elapsed() < durationNanos);
    }

    public boolean isStopped() {
        return stopped;
    }

    @Override
    public void stop() {
        stopped = true;
    }

    private long elapsed() {
        return System.nanoTime() - start;
    }
}
