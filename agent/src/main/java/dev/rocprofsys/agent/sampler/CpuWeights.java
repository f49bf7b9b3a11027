package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.clock.SchedulerTimes;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The CPU time that each thread's samples in one chunk stand for. Where threads compete for cores, the scheduler switches
 * between them on the tick, and some are then hit by more ticks than their share. A busy thread's own clock corrects that.
 */
final class CpuWeights {
    /** Fewer samples than this in a chunk say too little about a thread. */
    private static final int BUSY_SAMPLES = 8;

    /** Samples that fall further short of their thread's clock leave the rest unsampled. */
    private static final double MAX_STRETCH = 1.25;

    private final CpuTimer timer;
    private final Map<Long, Long> corrected = new HashMap<>();
    private Map<Long, Long> clocks = Map.of();
    private long usual;

    CpuWeights(CpuTimer timer) {
        this.timer = timer;
    }

    /** Takes a chunk that has only just ended, and returns the weight of all its CPU samples. */
    long weigh(JfrChunk chunk) {
        Map<Long, Integer> counts = new HashMap<>();
        long lastTime = 0;
        for (JfrChunk.Event event : chunk.events) {
            if (event.kind() == Kind.CPU) {
                counts.put(event.tid(), counts.getOrDefault(event.tid(), 0) + 1);
                timer.noteGap(Math.abs(event.time() - lastTime));
                lastTime = event.time();
            }
        }
        usual = timer.weight();
        corrected.clear();
        Map<Long, Long> before = clocks;
        clocks = new HashMap<>();
        long total = 0;
        for (Map.Entry<Long, Integer> thread : counts.entrySet()) {
            if (thread.getValue() >= BUSY_SAMPLES) {
                correct(thread.getKey(), thread.getValue(), before.get(thread.getKey()));
            }
            total += thread.getValue() * of(thread.getKey());
        }
        return total;
    }

    long of(long tid) {
        return corrected.getOrDefault(tid, usual);
    }

    private void correct(long tid, int samples, @Nullable Long clockBefore) {
        SchedulerTimes times = SchedulerTimes.of(tid);
        if (times == null) {
            return;
        }
        clocks.put(tid, times.cpuNanos());
        if (clockBefore != null && times.cpuNanos() > clockBefore) {
            corrected.put(tid, Math.min((times.cpuNanos() - clockBefore) / samples, (long) (MAX_STRETCH * usual)));
        }
    }
}
