package dev.rocprofsys.agent.task;

/** What a run learns of its cause. Each thread has one, which {@link HandOffs#take} fills. */
final class HandOff {
    long arrow;

    /** When the task began to queue. */
    long time;

    /** The number of the task's {@link TaskKind}, where its class does not tell that. */
    int kind;

    HandOff set(long newArrow, long newTime, int newKind) {
        arrow = newArrow;
        time = newTime;
        kind = newKind;
        return this;
    }
}
