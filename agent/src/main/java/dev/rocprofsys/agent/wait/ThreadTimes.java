package dev.rocprofsys.agent.wait;

import dev.rocprofsys.agent.clock.SchedulerTimes;
import dev.rocprofsys.agent.internals.JdkThreads;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.core.event.Track;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the threads' clocks now and then, which tell one that computes from one that lacks a core or blocks unseen. */
final class ThreadTimes {
    private static final long INTERVAL_NANOS = 50_000_000;

    /** A reading takes about 10 microseconds. With more threads than this, they take turns. */
    private static final int READINGS_IN_A_ROUND = 24;

    private final Buffers buffers;
    private @Nullable Recorder recorder;
    private long lastRound = System.nanoTime();
    private int next;

    ThreadTimes(Buffers buffers) {
        this.buffers = buffers;
    }

    void readSome(List<Watched> threads, long now) {
        if (now - lastRound < INTERVAL_NANOS) {
            return;
        }
        lastRound = now;
        int readings = 0;
        for (int left = threads.size(); left > 0 && readings < READINGS_IN_A_ROUND; left--) {
            next = (next + 1) % threads.size();
            readings += read(threads.get(next), now) ? 1 : 0;
        }
    }

    /** Tells whether it has read anything, which it does not for a thread that has been at rest since the last time. */
    boolean read(Watched thread, long now) {
        ThreadWaits waits = thread.waits;
        long restingSince = Math.max(waits.since(), waits.idle.since());
        long tid = waits.recorder.track().tid();
        // A virtual thread has only its idle clock, and most are never idle.
        boolean virtual = JdkThreads.isVirtual(waits.thread);
        if ((virtual && waits.idle.stretches() == 0) || (restingSince != 0 && restingSince < thread.lastReading)) {
            return false;
        }
        thread.lastReading = now;
        SchedulerTimes clocks = virtual ? new SchedulerTimes(0, 0) : SchedulerTimes.of(tid);
        if (clocks != null && waits.thread.isAlive()) {
            recorder = recorder != null ? recorder : buffers.newRecorder(Track.named(EventNames.THREAD_TIMES_TRACK));
            if (recorder != null) {
                long time = System.nanoTime();
                recorder.instant(Categories.PTHREAD, EventNames.THREAD_TIMES, time)
                        .arg(Keys.TID, tid)
                        .argIfPositive(Keys.CPU, clocks.cpuNanos())
                        .argIfPositive(Keys.RUNNABLE, clocks.runnableNanos());
                waits.idle.annotate(recorder, time).commit();
            }
        }
        return true;
    }

    /** At the end an idle thread is read too, for the stretch that it is in. */
    void readLast(Watched thread, long now) {
        thread.lastReading = thread.waits.idle.since() != 0 ? 0 : thread.lastReading;
        read(thread, now);
    }
}
