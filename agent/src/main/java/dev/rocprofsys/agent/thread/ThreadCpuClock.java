package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.clock.CpuClock;
import java.util.function.LongSupplier;

/** One thread's CPU time. Any thread may read it, and once that thread is dead it stands at its last reading. */
final class ThreadCpuClock implements LongSupplier {
    private final Thread thread;
    private volatile long last;

    ThreadCpuClock(Thread thread) {
        this.thread = thread;
    }

    @Override
    public long getAsLong() {
        long now = thread == Thread.currentThread() ? CpuClock.ofCurrent() : CpuClock.of(thread);
        if (now >= 0) {
            last = now;
        }
        return last;
    }
}
