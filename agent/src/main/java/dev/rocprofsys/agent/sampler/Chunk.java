package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.stack.Method;
import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.stack.Stack;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import one.jfr.ClassRef;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.ContendedLock;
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
    private final Set<Long> agentThreads = agentThreads();
    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<Integer, Stack> stacks = new HashMap<>();

    Chunk(ByteBuffer bytes, Samples samples) throws IOException {
        this.reader = new JfrReader(bytes);
        this.samples = samples;
    }

    void addSamples(CpuWeight cpuWeight) throws IOException {
        List<Event> events = reader.readAllEvents();
        long cpuSamples = events.stream().filter(Chunk::isCpuSample).count();
        long cpuNanos =
                cpuSamples == 0 ? 0 : cpuWeight.after(cpuSamples, samples.plan().interval(Kind.CPU));
        for (Event event : events) {
            SampledThread thread = new SampledThread(
                    event.tid,
                    Objects.requireNonNullElse(reader.javaThreads.get(event.tid), 0L),
                    Objects.requireNonNullElse(reader.threads.get(event.tid), ""));
            if (!isOurs(thread)) {
                add(event, thread, cpuNanos);
            }
        }
    }

    private void add(Event event, SampledThread thread, long cpuNanos) {
        if (isCpuSample(event)) {
            samples.add(Kind.CPU, event.time, thread, sharedStack(event), cpuNanos);
        } else if (event instanceof ExecutionSample wall) {
            samples.addWall(event.time, wall.samples, thread, sharedStack(event));
        } else if (event instanceof AllocationSample allocation) {
            Stack stack = stack(event.stackTraceId);
            stack.push(samples.methods().allocationOf(className(allocation.classId)), 0);
            samples.add(Kind.ALLOC, event.time, thread, stack, allocation.value());
        } else if (event instanceof ContendedLock lock && lock.duration >= Plan.SHORTEST_LOCK_WAIT_NANOS) {
            Stack stack = stack(event.stackTraceId);
            stack.push(samples.methods().lockOn(className(lock.classId)), 0);
            samples.add(Kind.LOCK, event.time, thread, stack, lock.duration);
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

    private static Set<Long> agentThreads() {
        Thread[] threads = new Thread[2 * AgentThread.GROUP.activeCount()];
        Set<Long> ids = new HashSet<>();
        for (int i = AgentThread.GROUP.enumerate(threads) - 1; i >= 0; i--) {
            ids.add(KernelIds.javaId(threads[i]));
        }
        return ids;
    }

    private Stack sharedStack(Event event) {
        return stacks.computeIfAbsent(event.stackTraceId, this::stack);
    }

    private Stack stack(int id) {
        Stack stack = samples.newStack();
        StackTrace trace = reader.stackTraces.get(id);
        for (int i = trace == null ? -1 : trace.methods.length - 1; i >= 0; i--) {
            boolean isNative = trace.types[i] >= FIRST_NATIVE_TYPE && trace.types[i] <= LAST_NATIVE_TYPE;
            Method method = methods.computeIfAbsent(trace.methods[i], key -> method(key, isNative));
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
