package dev.rocprofsys.analysis.finding;

import java.util.List;

/**
 * One fault, in plain words.
 *
 * @param costNs the wall time that removing it should gain
 * @param place frames of the program's code, the innermost first; or what stands in for them
 */
public record Finding(Kind kind, long costNs, String title, String evidence, List<String> place, String advice) {
    public enum Kind {
        SERIAL_PHASE,
        UNEVEN_SPLIT,
        TINY_TASKS,
        STARVED_POOL,
        BLOCKED_FORK_JOIN_POOL,
        HOT_LOCK,
        GC_PRESSURE,
        SLOW_CHILD,
        BLOCKED_PATH,
        CPU_THROTTLING,
        UNEVEN_RANKS,
        IDLE_GPU
    }
}
