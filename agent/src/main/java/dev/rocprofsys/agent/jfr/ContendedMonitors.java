package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import java.time.Duration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** Waits to enter a {@code synchronized} block or method. */
final class ContendedMonitors implements EventFamily {
    private static final String EVENT = "jdk.JavaMonitorEnter";

    /** The event is written with the monitor held, which for a shorter wait would add to the contention that it shows. */
    private static final Duration SHORTEST = Duration.ofNanos(10_000);

    private final LateSlices slices;
    private final AgentWork agentWork;

    ContendedMonitors(LateSlices slices, AgentWork agentWork) {
        this.slices = slices;
        this.agentWork = agentWork;
    }

    /** The address is that of the JVM's monitor, since a waiter cannot ask for the object's hash code. */
    static String lockOf(RecordedEvent event) {
        RecordedClass type = event.getClass("monitorClass");
        return (type == null ? "" : type.getName()) + "@" + Long.toHexString(event.getLong("address"));
    }

    @Override
    public void enable(Recording recording) {
        recording.enable(EVENT).withThreshold(SHORTEST).withStackTrace();
    }

    @Override
    public void listen(EventStream stream) {
        stream.onEvent(EVENT, this::draw);
    }

    private void draw(RecordedEvent event) {
        RecordedThread owner = event.getThread("previousOwner");
        if (AgentWork.isAgentThread(owner) || agentWork.caused(event)) {
            return;
        }
        Names names = slices.names();
        slices.draw(event, "Monitors", names.of(Categories.PTHREAD), names.of("synchronized"), slice -> {
            slice.arg(names.of("lock"), lockOf(event));
            if (owner != null) {
                slice.arg(names.of("owner"), LateSlices.nameOf(owner));
            }
        });
    }
}
