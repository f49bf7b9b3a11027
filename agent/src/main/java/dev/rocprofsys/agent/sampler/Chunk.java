package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.stack.Method;
import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.stack.Stack;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import one.jfr.ClassRef;
import one.jfr.Dictionary;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;

/** One self-contained piece of async-profiler's output. */
final class Chunk {
    /** The frame types of code that is not Java's: C, C++ and the kernel. */
    private static final int FIRST_NATIVE_TYPE = 3;

    private static final int LAST_NATIVE_TYPE = 5;

    /** A thread that gets its core back may take both timers' signals at once. The CPU sample then sees only this. */
    private static final String WALL_HANDLER = "WallClock::signalHandler";

    private final JfrReader reader;
    private final Samples samples;
    private final Set<Long> threadsInUnnamedCode;
    private final Set<Long> agentThreads = new HashSet<>();
    private final Dictionary<Method> methods = new Dictionary<>();
    private final Map<Integer, Stack> stacks = new HashMap<>();

    /** @param threadsInUnnamedCode gains the Java ids of the threads that ran a method which has no id */
    Chunk(ByteBuffer bytes, Samples samples, Set<Long> threadsInUnnamedCode) throws IOException {
        this.reader = new JfrReader(bytes);
        this.samples = samples;
        this.threadsInUnnamedCode = threadsInUnnamedCode;
        for (Thread thread : LiveThreads.ofAgent()) {
            agentThreads.add(KernelIds.javaId(thread));
        }
    }

    /** Returns the CPU time that the samples stand for, with those of the agent's threads, which are left out. */
    long addSamples(CpuTimer timer) throws IOException {
        List<Event> events = new ArrayList<>();
        Map<Integer, Long> lastTimes = new HashMap<>();
        long cpuSamples = 0;
        for (Event event = reader.readEvent(); event != null; event = reader.readEvent()) {
            events.add(event);
            if (isCpuSample(event)) {
                cpuSamples++;
                timer.noteGap(event.time - Objects.requireNonNullElse(lastTimes.put(event.tid, event.time), 0L));
            }
        }
        long cpuNanos = timer.weight();
        for (Event event : events) {
            SampledThread thread = new SampledThread(
                    event.tid,
                    Objects.requireNonNullElse(reader.javaThreads.get(event.tid), 0L),
                    Objects.requireNonNullElse(reader.threads.get(event.tid), ""));
            if (!isOurs(thread)) {
                add(event, thread, cpuNanos);
            }
        }
        return cpuSamples * cpuNanos;
    }

    private void add(Event event, SampledThread thread, long cpuNanos) {
        if (isCpuSample(event)) {
            Stack stack = sharedStack(event.stackTraceId);
            samples.add(Kind.CPU, event.time, thread, stack, cpuNanos);
            if (thread.javaId() != 0 && stack.has(Role.UNNAMED)) {
                threadsInUnnamedCode.add(thread.javaId());
            }
        } else if (event instanceof ExecutionSample wall) {
            samples.addWall(event.time, wall.samples, thread, sharedStack(event.stackTraceId));
        } else if (event instanceof AllocationSample allocation) {
            Stack stack = stack(event.stackTraceId);
            stack.push(samples.methods().allocationOf(className(allocation.classId)), 0);
            samples.add(Kind.ALLOC, event.time, thread, stack, allocation.value());
        }
    }

    /** Only wall samples say what state the thread was in. */
    private static boolean isCpuSample(Event event) {
        return event instanceof ExecutionSample sample && sample.threadState == 0;
    }

    /** The profiler's own threads are known by name alone, and one inherits the name of ours. */
    private boolean isOurs(SampledThread thread) {
        return agentThreads.contains(thread.javaId())
                || thread.name().startsWith(AgentThread.GROUP.getName() + " ")
                || thread.name().startsWith("Async-profiler");
    }

    private Stack sharedStack(int id) {
        Stack stack = stacks.get(id);
        if (stack == null) {
            stack = stack(id);
            stacks.put(id, stack);
        }
        return stack;
    }

    private Stack stack(int id) {
        Stack stack = samples.newStack();
        StackTrace trace = reader.stackTraces.get(id);
        for (int i = trace == null ? -1 : trace.methods.length - 1; i >= 0; i--) {
            Method method = methods.get(trace.methods[i]);
            if (method == null) {
                boolean isNative = trace.types[i] >= FIRST_NATIVE_TYPE && trace.types[i] <= LAST_NATIVE_TYPE;
                method = method(trace.methods[i], isNative);
                methods.put(trace.methods[i], method);
            }
            if (method.name().text().equals(WALL_HANDLER)) {
                return samples.newStack();
            }
            stack.push(method, trace.locations[i] >>> Short.SIZE);
        }
        return stack;
    }

    private Method method(long id, boolean isNative) {
        MethodRef method = reader.methods.get(id);
        String className = isNative ? "" : className(method.cls);
        return className.isEmpty()
                ? samples.methods().nativeFunction(symbol(method.name))
                : samples.methods().java(className, symbol(method.name));
    }

    private String className(long id) {
        ClassRef type = reader.classes.get(id);
        return type == null ? "" : symbol(type.name);
    }

    private String symbol(long id) {
        return new String(reader.symbols.get(id), StandardCharsets.UTF_8);
    }
}
