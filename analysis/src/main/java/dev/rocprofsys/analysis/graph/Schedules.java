package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells periodic tasks with a fixed rate from those with a fixed delay. The trace has no flag for that, but the first
 * kind repeats the time between two due times, and the second the time from a submission to its due time.
 */
final class Schedules {
    private final Slices slices;
    /** By the task's name, how many more runs speak for a fixed delay than against it. A single run may mislead. */
    private final Map<String, Integer> votesForDelay = new HashMap<>();

    Schedules(Slices slices) {
        this.slices = slices;
        slices.with(Role.TASK).forEach(this::vote);
    }

    /** Whether the task is due at its time, however soon the run before it ends. */
    boolean hasFixedRate(int task) {
        return runBefore(task) != Slices.NONE && votesForDelay.getOrDefault(slices.name(task), 0) <= 0;
    }

    private void vote(int third) {
        int second = runBefore(third);
        int first = second == Slices.NONE ? Slices.NONE : runBefore(second);
        if (first != Slices.NONE) {
            long changeOfPeriod = Math.abs((due(third) - due(second)) - (due(second) - due(first)));
            long changeOfDelay = Math.abs(delay(third) - delay(second));
            votesForDelay.merge(slices.name(third), Long.signum(changeOfPeriod - changeOfDelay), Integer::sum);
        }
    }

    private int runBefore(int task) {
        int cause = slices.cause(task);
        int submitter = cause == Slices.NONE ? Slices.NONE : slices.parent(cause);
        return slices.is(submitter, Role.TASK) && slices.name(submitter).equals(slices.name(task))
                ? submitter
                : Slices.NONE;
    }

    private long due(int task) {
        return slices.start(task) - slices.number(task);
    }

    private long delay(int task) {
        return due(task) - slices.start(slices.cause(task));
    }
}
