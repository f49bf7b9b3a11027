package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.nativebridge.runtime.BootClock;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One command queue. The poller times its commands, and the drain thread draws them. */
final class CommandQueue {
    /** A command that has completed, with its times on our clock. */
    record Completed(EnqueuedCommand command, long begin, long end) {}

    final String track;

    /** The commands that have not completed. Only the poller touches this and the following fields. */
    final ArrayDeque<EnqueuedCommand> pending = new ArrayDeque<>();

    private final DeviceClock clock = new DeviceClock();
    private final ExecutionClock executionClock = new ExecutionClock(BootClock::measureLead);
    private long lastEndOnDevice;
    private long lastEnd = Long.MIN_VALUE;

    CommandQueue(String track) {
        this.track = track;
    }

    /** Returns null if the driver has no times for a command that has completed. */
    @Nullable
    Completed time(EnqueuedCommand command) {
        long queued = Cl.timeOf(command.event(), Cl.PROFILING_COMMAND_QUEUED);
        long start = Cl.timeOf(command.event(), Cl.PROFILING_COMMAND_START);
        long stop = Cl.timeOf(command.event(), Cl.PROFILING_COMMAND_END);
        if (start == 0 || stop < start) {
            return null;
        }
        if (queued != 0) {
            long lead = executionClock.lead(start - queued, stop - queued, System.nanoTime() - command.calledAt());
            start -= lead;
            stop -= lead;
        }
        // The nanosecond keeps the arrow's head after its tail.
        long offset = clock.offset(command.calledAt() + 1, queued == 0 || queued > start ? start : queued);
        // Work that followed other work must not overlap it just because the offset has moved.
        long begin = start >= lastEndOnDevice ? Math.max(start + offset, lastEnd) : start + offset;
        lastEndOnDevice = stop;
        lastEnd = Math.max(begin, stop + offset);
        return new Completed(command, begin, lastEnd);
    }
}
