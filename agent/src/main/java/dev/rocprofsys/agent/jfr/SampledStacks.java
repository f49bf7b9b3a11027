package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.stack.Stack;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.event.Track;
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

/** Stack samples for when async-profiler cannot be used, and the user has asked for Flight Recorder anyway. */
final class SampledStacks implements EventFamily {
    private static final String RUNNING = "jdk.ExecutionSample";
    private static final String ALLOCATION = "jdk.ObjectAllocationSample";

    /** Flight Recorder does not say which carrier a virtual thread was on. */
    private static final SampledThread VIRTUAL =
            new SampledThread(Track.standInTid(0), 0, EventNames.VIRTUAL_THREADS_TRACK);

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

    static void start(dev.rocprofsys.core.recording.Recording recording, Samples samples) {
        new FlightReader(recording) {
            @Override
            List<EventFamily> families(LateSlices slices, TickClock clock) {
                return List.of(new SampledStacks(samples, clock));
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
    }

    @Override
    public void listen(EventStream stream) {
        on(stream, RUNNING, "sampledThread", this::addRunning);
        on(stream, ALLOCATION, "eventThread", this::addAllocation);
        stream.onClose(samples::publish);
        stream.onFlush(() -> {
            samples.publish();
            if (recording != null && plan.isOverAt(System.nanoTime())) {
                recording.disable(RUNNING);
                recording.disable(ALLOCATION);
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
        samples.add(Kind.WALL, time, thread, stack, period.toNanos());
    }

    private void addAllocation(RecordedEvent event, SampledThread thread) {
        Stack stack = stackOf(event);
        stack.push(samples.methods().allocationOf(nameOf(event.getClass("objectClass"))), 0);
        samples.add(Kind.ALLOC, startOf(event), thread, stack, event.getLong("weight"));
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
