package dev.rocprofsys.agent.clock;

import dev.rocprofsys.core.output.ProcFiles;
import org.jspecify.annotations.Nullable;

/** How long a thread has run, and how long it has been ready to run without a core, by the kernel's account. */
public record SchedulerTimes(long cpuNanos, long runnableNanos) {
    /** Null where the kernel does not tell, or if the thread is gone. */
    public static @Nullable SchedulerTimes of(long tid) {
        String text = ProcFiles.read("/proc/self/task/" + tid + "/schedstat");
        int first = text.indexOf(' ');
        int second = text.indexOf(' ', first + 1);
        return first < 0 || second < 0
                ? null
                : new SchedulerTimes(Long.parseLong(text, 0, first, 10), Long.parseLong(text, first + 1, second, 10));
    }
}
