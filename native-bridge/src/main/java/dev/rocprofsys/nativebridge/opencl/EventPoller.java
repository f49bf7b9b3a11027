package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Polls the events of enqueued commands. A callback on each event would run Java on the driver's critical path. */
final class EventPoller extends AgentThread {
    private static final long INTERVAL_NANOS = 100_000_000;

    /** A command's objects and their places in the lists. */
    private static final int COMMAND_BYTES = 320;

    private final Tracer tracer;
    private final Losses losses;
    private final MemoryBudget budget;
    private final ConcurrentLinkedQueue<EnqueuedCommand> arrivals = new ConcurrentLinkedQueue<>();
    private final ConcurrentLinkedQueue<CommandQueue.Completed> completed = new ConcurrentLinkedQueue<>();
    private final Set<CommandQueue> busy = new LinkedHashSet<>();
    private volatile boolean finishing;

    EventPoller(Tracer tracer, Recording recording) {
        super("OpenCL events");
        this.tracer = tracer;
        this.losses = recording.losses();
        this.budget = recording.buffers().budget().share(4);
    }

    /** Takes over the command's reference to its event. Any thread may call it. */
    void add(EnqueuedCommand command) {
        if (finishing) {
            Cl.clReleaseEvent(command.event());
        } else if (budget.tryReserve(COMMAND_BYTES)) {
            arrivals.add(command);
        } else {
            Cl.clReleaseEvent(command.event());
            losses.drop(Losses.Cause.MEMORY, 1);
        }
    }

    /** Returns the oldest completed command that has not been taken yet, if any. */
    CommandQueue.@Nullable Completed takeCompleted() {
        CommandQueue.Completed next = completed.poll();
        if (next != null) {
            budget.release(COMMAND_BYTES);
        }
        return next;
    }

    boolean finishWithin(long millis) {
        finishing = true;
        LockSupport.unpark(this);
        return endsWithin(millis);
    }

    @Override
    public void run() {
        boolean last;
        do {
            Thread.interrupted();
            LockSupport.parkNanos(finishing ? 0 : INTERVAL_NANOS);
            last = finishing;
            try {
                pass(last);
            } catch (RuntimeException | Error fault) {
                tracer.handle(fault);
            }
        } while (!last);
    }

    private void pass(boolean last) {
        for (EnqueuedCommand command = arrivals.poll(); command != null; command = arrivals.poll()) {
            command.queue().pending.add(command);
            busy.add(command.queue());
        }
        busy.forEach(queue -> collect(queue, last));
        busy.removeIf(queue -> queue.pending.isEmpty());
    }

    /** Stops at the first command that has not ended, since those behind it seldom have. */
    private void collect(CommandQueue queue, boolean last) {
        for (EnqueuedCommand command = queue.pending.peek(); command != null; command = queue.pending.peek()) {
            int status = Cl.statusOf(command.event());
            if (status > Cl.COMPLETE && !last) {
                return;
            }
            queue.pending.remove();
            CommandQueue.Completed timed = status == Cl.COMPLETE ? queue.time(command) : null;
            Cl.clReleaseEvent(command.event());
            if (timed != null) {
                completed.add(timed);
            } else {
                losses.drop(Losses.Cause.UNTIMED, 1);
                budget.release(COMMAND_BYTES);
            }
        }
    }
}
