package dev.rocprofsys.nativebridge.opencl;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** Polls the events of enqueued commands. A callback on each event would run Java on the driver's critical path. */
final class Collector extends AgentThread {
    private static final long INTERVAL_NANOS = 100_000_000;
    private static final long IDLE_NANOS = 2_000_000_000;

    /** A command's objects and their places in the lists. */
    private static final int COMMAND_BYTES = 256;

    private final Tracer tracer;
    private final Losses losses;
    private final MemoryBudget budget;
    private final ConcurrentLinkedQueue<Command> arrivals = new ConcurrentLinkedQueue<>();
    private final Set<Queue> busy = new LinkedHashSet<>();
    private volatile boolean finishing;

    Collector(Tracer tracer, Timeline timeline) {
        super("OpenCL events");
        this.tracer = tracer;
        this.losses = timeline.losses();
        this.budget = timeline.recording().buffers().budget().share(4);
    }

    /** Takes over the command's reference to its event. Any thread may call it. */
    void add(Command command) {
        if (finishing) {
            Cl.clReleaseEvent(command.event());
        } else if (budget.tryReserve(COMMAND_BYTES)) {
            arrivals.add(command);
        } else {
            Cl.clReleaseEvent(command.event());
            losses.drop(Losses.Cause.MEMORY, 1);
        }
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
        for (Command command = arrivals.poll(); command != null; command = arrivals.poll()) {
            command.queue().pending.add(command);
            busy.add(command.queue());
        }
        for (Iterator<Queue> queues = busy.iterator(); queues.hasNext(); ) {
            Queue queue = queues.next();
            collect(queue, last);
            if (queue.restIfIdleSince(System.nanoTime() - IDLE_NANOS)) {
                queues.remove();
            }
        }
    }

    /** Stops at the first command that has not ended, since those behind it seldom have. */
    private void collect(Queue queue, boolean last) {
        for (Command command = queue.pending.peek(); command != null; command = queue.pending.peek()) {
            int status = Cl.statusOf(command.event());
            if (status > Cl.COMPLETE && !last) {
                return;
            }
            queue.pending.remove();
            try {
                if (status == Cl.COMPLETE) {
                    queue.draw(command);
                } else {
                    losses.drop(Losses.Cause.UNTIMED, 1);
                }
            } finally {
                Cl.clReleaseEvent(command.event());
                budget.release(COMMAND_BYTES);
            }
        }
    }
}
