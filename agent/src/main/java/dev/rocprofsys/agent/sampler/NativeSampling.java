package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.Source;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.event.StackSample.Kind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One run of async-profiler. The finalizer's {@link #stop} waits for the step in progress, and cancels the rest. */
final class NativeSampling implements Source {
    /** A restart empties the spool, and the profiler's own tables of stacks and threads. */
    private static final long RESTART_AT_BYTES = 8 << 20;

    /** A chunk and what the reader makes of it, in sizes of the chunk. */
    private static final int READING_FACTOR = 5;

    /**
     * A CPU timer fires only on the kernel's tick, so higher rates need perf events. Those take a file descriptor for
     * each thread and slow every context switch.
     */
    private static final long SHORTEST_TIMER_NANOS = 3_000_000;

    /** No system properties, libraries or load figures in each chunk. */
    private static final String ONLY_SAMPLES = "jfropts=0x1f";

    private final Samples samples;
    private final Recording recording;
    private final Plan plan;
    private final CpuWeight cpuWeight = new CpuWeight();
    private @Nullable ProfilerLibrary library;
    private @Nullable Spool spool;
    private long samplesAccountedFor;
    private boolean stopped;

    NativeSampling(Samples samples, Recording recording) {
        this.samples = samples;
        this.recording = recording;
        this.plan = samples.plan();
    }

    synchronized void start(ProfilerLibrary loaded) throws IOException {
        if (!stopped && !recording.isFinishing()) {
            library = loaded;
            spool = new Spool(library.folder());
            startAfresh(library, spool);
            recording.describe("sampler", "async-profiler " + library.profiler().getVersion());
        }
    }

    synchronized boolean isRunning() {
        return !stopped && spool != null;
    }

    synchronized void collect() throws IOException {
        if (stopped || library == null || spool == null) {
            return;
        }
        boolean restart = spool.position() >= RESTART_AT_BYTES;
        try {
            library.execute(restart ? "stop" : "dump,jfr");
            read(library, spool);
        } catch (OutOfMemoryError e) {
            // The application may yet free its heap.
            recording.losses().drop(Losses.Cause.EXHAUSTED, newSamples(library));
        }
        if (restart) {
            startAfresh(library, spool);
        }
    }

    @Override
    public synchronized void stop() {
        if (!stopped && library != null && spool != null) {
            try (Spool last = spool) {
                if (library.isRunning()) {
                    library.execute("stop");
                    read(library, last);
                }
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                recording.losses().disable("the last " + Samples.FEATURE, e.toString());
            }
        }
        stopped = true;
    }

    private void startAfresh(ProfilerLibrary library, Spool spool) throws IOException {
        // On Linux the monotonic clock is that of System.nanoTime, so times need no conversion and cannot drift.
        StringBuilder command = new StringBuilder("start,clock=monotonic," + ONLY_SAMPLES + ",file=" + spool.path());
        for (Kind kind : Kind.values()) {
            if (plan.has(kind)) {
                long interval = plan.interval(kind);
                String option = switch (kind) {
                    case CPU -> interval < SHORTEST_TIMER_NANOS ? "event=cpu,interval" : "event=ctimer,interval";
                    case WALL -> "wall";
                    case ALLOC -> "alloc";
                    case LOCK -> "lock";
                };
                command.append(',').append(option).append('=').append(interval);
            }
        }
        spool.rewind();
        samplesAccountedFor = 0;
        library.execute(command.toString());
        cpuWeight.restart();
    }

    private void read(ProfilerLibrary library, Spool spool) throws IOException {
        MemoryBudget budget = recording.buffers().budget();
        int size = spool.nextSize();
        if (size == 0) {
            throw new IOException("async-profiler cannot write to " + library.folder());
        }
        for (; size > 0; size = spool.nextSize()) {
            long bytes = (long) size * READING_FACTOR;
            if (!budget.tryReserve(bytes)) {
                spool.skip(size);
                recording.losses().drop(Losses.Cause.MEMORY, newSamples(library));
                continue;
            }
            try {
                new Chunk(spool.take(size), samples).addSamples(cpuWeight);
                newSamples(library);
            } finally {
                budget.release(bytes);
            }
        }
        samples.publish();
    }

    /** How many the profiler has taken since the last call. */
    private long newSamples(ProfilerLibrary library) {
        long before = samplesAccountedFor;
        samplesAccountedFor = library.profiler().getSamples();
        return samplesAccountedFor - before;
    }
}
