package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps the samples that are wanted, within the memory budget, until the drain takes them. One thread fills it. */
public final class Samples implements Source {
    /** Completes "Not recording ...". */
    public static final String FEATURE = "stack samples";

    private static final int SAMPLE_BYTES = 64;
    private static final int FRAME_BYTES = 32;

    private static final long UNSAMPLED_STEP_NANOS = 10_000_000;

    private record Batch(Queue<StackSample> samples, long bytes) {}

    /** Sorting a list would make the JDK read {@code java.util.Arrays.useLegacyMergeSort}, once and for all. */
    private static final class ByTime implements Comparator<StackSample> {
        @Override
        public int compare(StackSample first, StackSample second) {
            return Long.compare(first.time(), second.time());
        }
    }

    private final Queue<Batch> published = new ConcurrentLinkedQueue<>();
    private final Name category = Name.uninterned(Categories.TIMER_SAMPLING);
    private final Buffers buffers;
    private final Plan plan;
    private final Methods methods;
    private final boolean keepsAgentFrames;
    private Queue<StackSample> pending = new PriorityQueue<>(new ByTime());
    private long pendingBytes;

    public Samples(Recording recording, Plan plan) {
        this.buffers = recording.buffers();
        this.plan = plan;
        this.methods = new Methods(buffers.budget().share(16));
        this.keepsAgentFrames = recording.configuration().get(Settings.SAMPLING_KEEP_INTERNAL);
    }

    public Plan plan() {
        return plan;
    }

    public Methods methods() {
        return methods;
    }

    public Stack newStack() {
        return new Stack(keepsAgentFrames);
    }

    public void add(Kind kind, long time, SampledThread thread, Stack stack, long weight) {
        if (!shows(kind, stack) || !plan.wants(kind, time, thread) || !buffers.recordedAt(category, time)) {
            return;
        }
        boolean ofProgram = stack.hasJava() && !thread.servesTheJvm();
        keep(kind, time, thread, stack, ofProgram && kind != Kind.ALLOC ? stack.outline() : List.of(), weight);
        if (kind == Kind.CPU && plan.cpuCountsAsWall() && ofProgram && !stack.has(Role.IDLE)) {
            keep(Kind.WALL, time, thread, stack, List.of(), weight);
        }
    }

    /** Spreads CPU time that has no stack evenly over the span in which it was used. */
    public void addUnsampled(long from, long to, SampledThread thread, long nanos) {
        Stack stack = newStack();
        stack.push(methods.nativeFunction("(unsampled)"), 0);
        long steps = (Math.min(nanos, to - from) + UNSAMPLED_STEP_NANOS - 1) / UNSAMPLED_STEP_NANOS;
        for (long step = 1; step <= steps; step++) {
            add(Kind.CPU, from + (to - from) / steps * step, thread, stack, nanos / steps);
        }
    }

    /** Adds the wall samples, one interval apart, of a thread that stood still. */
    public void addWall(long first, long count, SampledThread thread, Stack stack) {
        if (plan.has(Kind.WALL) && shows(Kind.WALL, stack)) {
            long interval = plan.interval(Kind.WALL);
            for (long i = 0; i < count; i++) {
                add(Kind.WALL, first + i * interval, thread, stack, interval);
            }
        }
    }

    /** Passes on what has been added, in order of time. */
    public void publish() {
        Queue<StackSample> next = new PriorityQueue<>(pending.size() + 1, new ByTime());
        published.add(new Batch(pending, pendingBytes));
        pending = next;
        pendingBytes = 0;
    }

    @Override
    public void deliver(Sink sink) throws IOException {
        for (Batch batch = published.peek(); batch != null; batch = published.peek()) {
            while (!batch.samples.isEmpty()) {
                sink.sample(batch.samples.remove());
            }
            published.remove();
            buffers.budget().release(batch.bytes);
        }
    }

    private void keep(Kind kind, long time, SampledThread thread, Stack stack, List<Name> outline, long weight) {
        long bytes = SAMPLE_BYTES + (stack.charged ? 0 : (long) stack.frames().size() * FRAME_BYTES);
        if (buffers.budget().tryReserve(bytes)) {
            stack.charged = true;
            pendingBytes += bytes;
            pending.add(new StackSample(kind, time, thread.tid(), thread.name(), stack.frames(), weight, outline));
        } else {
            buffers.losses().drop(Losses.Cause.MEMORY, 1);
        }
    }

    private static boolean shows(Kind kind, Stack stack) {
        return !stack.frames().isEmpty() && (kind != Kind.WALL || stack.isAtWork());
    }
}
