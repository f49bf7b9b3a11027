package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.stack.Stack;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * Stack samples for when async-profiler cannot be used. Flight Recorder samples only threads that are running Java, so
 * wall samples are made from those, and from the waits that it reports once they are over.
 */
final class SampledStacks implements EventFamily {
    private static final String RUNNING = "jdk.ExecutionSample";
    private static final String ALLOCATION = "jdk.ObjectAllocationSample";
    private static final String MONITOR = "jdk.JavaMonitorEnter";
    private static final String PARK = "jdk.ThreadPark";
    private static final List<String> WAITS =
            List.of(MONITOR, PARK, "jdk.JavaMonitorWait", "jdk.ThreadSleep", "jdk.SocketRead", "jdk.FileRead");

    /** Flight Recorder does not say which carrier a virtual thread was on. */
    private static final SampledThread VIRTUAL = new SampledThread(KernelIds.standIn(0), 0, "Virtual threads");

    private final Samples samples;
    private final Plan plan;
    private final TickClock clock;

    /** It takes whole milliseconds. */
    private final Duration period;

    private @Nullable Recording recording;

    private SampledStacks(Samples samples, TickClock clock) {
        this.samples = samples;
        this.plan = samples.plan();
        this.clock = clock;
        long interval = plan.interval(plan.has(Kind.CPU) ? Kind.CPU : Kind.WALL);
        this.period = Duration.ofMillis(Math.max(1, Math.round(interval / 1e6)));
    }

    static void start(dev.rocprofsys.core.Recording recording, Samples samples) {
        new FlightReader(recording) {
            @Override
            List<EventFamily> families(LateSlices slices) {
                return List.of(new SampledStacks(samples, slices.clock()));
            }
        }.start();
    }

    @Override
    public void enable(Recording recording) {
        this.recording = recording;
        recording.enable(RUNNING).withPeriod(period);
        if (plan.has(Kind.ALLOC)) {
            recording.enable(ALLOCATION).with("throttle", "100/s").withStackTrace();
        }
        if (plan.has(Kind.WALL)) {
            Duration shortest = Duration.ofNanos(Plan.SHORTEST_LOCK_WAIT_NANOS);
            WAITS.forEach(wait -> recording.enable(wait).withThreshold(shortest).withStackTrace());
        }
    }

    @Override
    public void listen(EventStream stream) {
        on(stream, RUNNING, "sampledThread", this::addRunning);
        on(stream, ALLOCATION, "eventThread", this::addAllocation);
        WAITS.forEach(wait -> on(stream, wait, "eventThread", this::addWait));
        stream.onClose(samples::publish);
        stream.onFlush(() -> {
            samples.publish();
            if (recording != null && plan.isOverAt(System.nanoTime())) {
                recording.disable(RUNNING);
                recording.disable(ALLOCATION);
                WAITS.forEach(recording::disable);
                recording = null;
            }
        });
    }

    private static void on(
            EventStream stream, String type, String threadField, BiConsumer<RecordedEvent, SampledThread> action) {
        stream.onEvent(type, event -> {
            RecordedThread thread = event.getThread(threadField);
            if (thread != null && event.getStackTrace() != null && !AgentWork.isAgentThread(thread)) {
                action.accept(event, identify(thread));
            }
        });
    }

    private void addRunning(RecordedEvent event, SampledThread thread) {
        long time = startOf(event);
        Stack stack = stackOf(event);
        samples.add(Kind.CPU, time, thread, stack, period.toNanos());
        addWall(time, period.toNanos(), thread, stack);
    }

    private void addAllocation(RecordedEvent event, SampledThread thread) {
        Stack stack = stackOf(event);
        stack.push(samples.methods().allocationOf(nameOf(event.getClass("objectClass"))), 0);
        samples.add(Kind.ALLOC, startOf(event), thread, stack, event.getLong("weight"));
    }

    private void addWait(RecordedEvent event, SampledThread thread) {
        long nanos = event.getDuration().toNanos();
        // Another recording may have asked for shorter ones. A million virtual threads may be asleep at once.
        if (nanos < Plan.SHORTEST_LOCK_WAIT_NANOS || thread.equals(VIRTUAL)) {
            return;
        }
        addWall(startOf(event), nanos, thread, stackOf(event));
        String lock = lockOf(event);
        if (lock != null) {
            Stack stack = stackOf(event);
            stack.push(samples.methods().lockOn(lock), 0);
            samples.add(Kind.LOCK, startOf(event), thread, stack, nanos);
        }
    }

    /** Adds the samples that a steady timer would have taken in that span. */
    private void addWall(long start, long nanos, SampledThread thread, Stack stack) {
        if (plan.has(Kind.WALL)) {
            long interval = plan.interval(Kind.WALL);
            long first = Math.floorDiv(start, interval) + 1;
            samples.addWall(first * interval, Math.floorDiv(start + nanos, interval) + 1 - first, thread, stack);
        }
    }

    /** A thread also parks to wait for news, which is not contention. */
    private static @Nullable String lockOf(RecordedEvent wait) {
        String type = wait.getEventType().getName();
        if (type.equals(MONITOR)) {
            return nameOf(wait.getClass("monitorClass"));
        }
        String blocker = type.equals(PARK) ? nameOf(wait.getClass("parkedClass")) : "";
        boolean isLock = blocker.startsWith("java.util.concurrent.locks.Reentrant")
                || blocker.startsWith("java.util.concurrent.Semaphore");
        return isLock ? blocker : null;
    }

    private static SampledThread identify(RecordedThread thread) {
        if (thread.hasField("virtual") && thread.getBoolean("virtual")) {
            return VIRTUAL;
        }
        long javaId = thread.getJavaThreadId();
        return new SampledThread(KernelIds.of(thread.getOSThreadId(), javaId), javaId, LateSlices.nameOf(thread));
    }

    private long startOf(RecordedEvent event) {
        return clock.toNanoTime(event.getLong("startTime"));
    }

    private Stack stackOf(RecordedEvent event) {
        Stack stack = samples.newStack();
        List<RecordedFrame> frames = event.getStackTrace().getFrames();
        for (int i = frames.size() - 1; i >= 0; i--) {
            RecordedMethod method = frames.get(i).getMethod();
            if (method != null) {
                stack.push(
                        samples.methods().java(nameOf(method.getType()), method.getName()),
                        frames.get(i).getLineNumber());
            }
        }
        return stack;
    }

    private static String nameOf(@Nullable RecordedClass type) {
        return type == null ? "" : type.getName();
    }
}
