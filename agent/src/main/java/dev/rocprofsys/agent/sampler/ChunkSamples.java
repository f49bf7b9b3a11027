package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.stack.Method;
import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.stack.Stack;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Turns the chunks of one run of the profiler into samples. A method keeps its number throughout a run. */
final class ChunkSamples {
    /** The kinds of frame that are not Java's: C, C++ and the kernel. */
    private static final int FIRST_NATIVE_KIND = 3;

    private static final int LAST_NATIVE_KIND = 5;

    /** A thread that gets its core back may take both timers' signals at once. The CPU sample then sees only this. */
    private static final String WALL_HANDLER = "WallClock::signalHandler";

    /** The Java ids of the threads that ran a method without an id, in the latest chunk. */
    final Set<Long> threadsInUnnamedCode = new HashSet<>();

    private final Samples samples;
    private final CpuWeights weights;
    private final Map<Long, Method> methods = new HashMap<>();

    ChunkSamples(Samples samples, CpuTimer timer) {
        this.samples = samples;
        this.weights = new CpuWeights(timer);
    }

    /** Returns the CPU time that the samples stand for, with those of the agent's threads, which are left out. */
    long add(JfrChunk chunk) {
        long cpuNanos = weights.weigh(chunk);
        Set<Long> agentThreads = new HashSet<>();
        for (Thread thread : LiveThreads.ofAgent()) {
            agentThreads.add(KernelIds.javaId(thread));
        }
        Map<Long, Stack> shared = new HashMap<>();
        threadsInUnnamedCode.clear();
        for (JfrChunk.Event event : chunk.events) {
            SampledThread thread = chunk.pools.thread(event.tid());
            if (!agentThreads.contains(thread.javaId()) && !hasOurName(thread)) {
                add(event, thread, chunk.pools, shared);
            }
        }
        return cpuNanos;
    }

    private void add(JfrChunk.Event event, SampledThread thread, ConstantPools pools, Map<Long, Stack> shared) {
        if (event.kind() == Kind.ALLOC) {
            Stack stack = stack(event.stack(), pools);
            stack.push(samples.methods().allocationOf(pools.className(event.allocatedClass())), 0);
            samples.add(Kind.ALLOC, event.time(), thread, stack, event.amount());
            return;
        }
        Stack stack = shared.get(event.stack());
        if (stack == null) {
            stack = stack(event.stack(), pools);
            shared.put(event.stack(), stack);
        }
        if (event.kind() == Kind.WALL) {
            samples.addWall(event.time(), event.amount(), thread, stack);
        } else {
            samples.add(Kind.CPU, event.time(), thread, stack, weights.of(event.tid()));
        }
        if (thread.javaId() != 0 && stack.has(Role.UNNAMED)) {
            threadsInUnnamedCode.add(thread.javaId());
        }
    }

    /** The profiler's own threads are known by name alone, and one inherits the name of ours. */
    private static boolean hasOurName(SampledThread thread) {
        return AgentThread.isNameOfOne(thread.name()) || thread.name().startsWith("Async-profiler");
    }

    @OutOfLine
    private Stack stack(long id, ConstantPools pools) {
        Stack stack = samples.newStack();
        long[] frames = pools.stack(id);
        for (int i = frames.length - ConstantPools.NUMBERS_PER_FRAME; i >= 0; i -= ConstantPools.NUMBERS_PER_FRAME) {
            Method method = methods.get(frames[i]);
            if (method == null) {
                method = learn(frames[i], frames[i + 3], pools);
            }
            if (method.name().text().equals(WALL_HANDLER)) {
                return samples.newStack();
            }
            stack.push(method, (int) frames[i + 1]);
        }
        return stack;
    }

    @OutOfLine
    private Method learn(long id, long kind, ConstantPools pools) {
        String className = kind >= FIRST_NATIVE_KIND && kind <= LAST_NATIVE_KIND ? "" : pools.classOfMethod(id);
        Method method = className.isEmpty()
                ? samples.methods().nativeFunction(pools.methodName(id))
                : samples.methods().java(className, pools.methodName(id));
        // A name that the memory budget had no room for is not kept here either.
        if (method.name().isInterned()) {
            methods.put(id, method);
        }
        return method;
    }
}
