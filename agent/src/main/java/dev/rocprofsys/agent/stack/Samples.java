package dev.rocprofsys.agent.stack;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps the samples that are wanted, within the memory budget, until the drain takes them. One thread fills it. */
public final class Samples implements Source {
    /** Completes "Not recording ...". */
    public static final String FEATURE = "stack samples";

    private static final Name CATEGORY = Name.uninterned(Categories.TIMER_SAMPLING);
    private static final int SAMPLE_BYTES = 64;
    private static final int FRAME_BYTES = 32;

    private record Batch(Iterator<StackSample> samples, long bytes) {}

    private final Queue<Batch> published = new ConcurrentLinkedQueue<>();
    private final Buffers buffers;
    private final Plan plan;
    private final Methods methods;
    private final boolean keepsAgentFrames;
    private List<StackSample> pending = new ArrayList<>();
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
        if (!shows(kind, stack) || !plan.wants(kind, time, thread) || !buffers.recordedAt(CATEGORY, time)) {
            return;
        }
        long bytes = SAMPLE_BYTES + (stack.charged ? 0 : (long) stack.frames().size() * FRAME_BYTES);
        if (buffers.budget().tryReserve(bytes)) {
            stack.charged = true;
            pendingBytes += bytes;
            pending.add(new StackSample(kind, time, thread.tid(), thread.name(), stack.frames(), weight));
        } else {
            buffers.losses().drop(Losses.Cause.MEMORY, 1);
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
        pending.sort(Comparator.comparingLong(StackSample::time));
        List<StackSample> next = new ArrayList<>();
        published.add(new Batch(pending.iterator(), pendingBytes));
        pending = next;
        pendingBytes = 0;
    }

    @Override
    public void deliver(Sink sink) throws IOException {
        for (Batch batch = published.peek(); batch != null; batch = published.peek()) {
            while (batch.samples.hasNext()) {
                sink.sample(batch.samples.next());
            }
            published.remove();
            buffers.budget().release(batch.bytes);
        }
    }

    private static boolean shows(Kind kind, Stack stack) {
        return !stack.frames().isEmpty() && (kind != Kind.WALL || stack.isAtWork());
    }
}
