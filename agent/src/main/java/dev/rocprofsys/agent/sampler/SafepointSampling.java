package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.internals.Beans;
import dev.rocprofsys.agent.stack.SampledThread;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.stack.Stack;
import dev.rocprofsys.agent.thread.KernelIds;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.event.Track;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Asks the JVM for the stacks of the threads that have used CPU time. It needs no file, signal or native library,
 * but sees a thread only where the JVM can stop it.
 */
final class SafepointSampling {
    private static final long SHORTEST_INTERVAL_NANOS = 10_000_000;

    /** The pause after a round, in lengths of that round. It bounds the time for which the program is stopped. */
    private static final int PAUSE_FACTOR = 20;

    /** A thread that takes longer to stop has left the code that it was in. */
    private static final long MAX_STOPPING_NANOS = 20_000_000;

    private static final int MAX_FRAMES = 512;

    private final ThreadMXBean jvm = Beans.threads();
    private final Samples samples;
    private final ToLongFunction<Thread> trackIds;
    private final boolean wall;
    private final long interval;
    private Map<Long, Long> cpuByThread = Map.of();
    private long lastTime = System.nanoTime();

    private record Candidate(SampledThread thread, long cpuNanos) {}

    SafepointSampling(Samples samples, ToLongFunction<Thread> trackIds) {
        this.samples = samples;
        this.trackIds = trackIds;
        this.wall = samples.plan().has(Kind.WALL);
        this.interval = Math.max(SHORTEST_INTERVAL_NANOS, samples.plan().interval(wall ? Kind.WALL : Kind.CPU));
    }

    /** Takes one round of samples, and returns when the next is due. */
    long sample() {
        long start = System.nanoTime();
        List<Candidate> candidates = candidates();
        long[] ids = new long[candidates.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = candidates.get(i).thread.javaId();
        }
        long asked = System.nanoTime();
        ThreadInfo[] stacks = jvm.getThreadInfo(ids, MAX_FRAMES);
        long now = System.nanoTime();
        for (int i = 0; i < ids.length; i++) {
            add(candidates.get(i), now - asked <= MAX_STOPPING_NANOS ? stacks[i] : null, now);
        }
        samples.publish();
        lastTime = now;
        return start + Math.max(interval, PAUSE_FACTOR * (now - start));
    }

    private List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        Map<Long, Long> current = new HashMap<>();
        for (Thread thread : LiveThreads.ofApplication()) {
            long id = KernelIds.javaId(thread);
            long cpu = Math.max(0, jvm.getThreadCpuTime(id));
            // In the first round, a thread's time so far is from before the sampling.
            long used = cpu - cpuByThread.getOrDefault(id, cpuByThread.isEmpty() ? cpu : 0);
            current.put(id, cpu);
            long tid = used > 0 || wall ? trackIds.applyAsLong(thread) : Track.UNKNOWN_TID;
            if (tid != Track.UNKNOWN_TID) {
                candidates.add(new Candidate(new SampledThread(tid, id, thread.getName()), used));
            }
        }
        cpuByThread = current;
        return candidates;
    }

    private void add(Candidate candidate, @Nullable ThreadInfo info, long now) {
        long elapsed = now - lastTime;
        Stack stack = samples.newStack();
        StackTraceElement[] frames = info == null ? new StackTraceElement[0] : info.getStackTrace();
        for (int i = frames.length - 1; i >= 0; i--) {
            stack.push(
                    samples.methods().java(frames[i].getClassName(), frames[i].getMethodName()),
                    frames[i].getLineNumber());
        }
        samples.add(Kind.WALL, now, candidate.thread, stack, elapsed);
        // A thread that is blocked in native code counts as runnable too.
        boolean running = info != null
                && info.getThreadState() == Thread.State.RUNNABLE
                && (!info.isInNative() || candidate.cpuNanos > elapsed / 2);
        if (running && candidate.cpuNanos > 0) {
            samples.add(Kind.CPU, now, candidate.thread, stack, candidate.cpuNanos);
        } else {
            samples.addUnsampled(lastTime, now, candidate.thread, candidate.cpuNanos);
        }
    }
}
