package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of async-profiler. The finalizer's {@link #stop} waits for the step in progress, and cancels the rest. */
final class NativeSampling implements Source {
    /** A restart empties the spool, and the profiler's own tables of stacks and threads. */
    private static final long RESTART_AT_BYTES = 8 << 20;

    /** A chunk and what the reader makes of it, in sizes of the chunk. */
    private static final int READING_FACTOR = 5;

    /** A dump asks every thread for its name. A program that is nearly idle pays for that only now and then. */
    private static final int FEW_SAMPLES = 10;

    private static final int DUMPS_SKIPPED = 3;

    /** For each this many threads, both numbers are that much larger again. */
    private static final int MANY_THREADS = 1_000;

    /** No system properties, libraries or load figures in each chunk. */
    private static final String ONLY_SAMPLES = "jfropts=0x1f";

    private final ProfilerLibrary library;
    private final List<Path> folders;
    private final Samples samples;
    private final Unsampled unsampled;
    private final Recording recording;
    private final Plan plan;
    private final CpuTimer timer;
    private ChunkSamples chunks;
    private @Nullable Spool spool;
    private boolean running;
    private boolean stopped;
    private long samplesAccountedFor;
    private long shortfalls;
    private int dumpsSkipped;

    NativeSampling(
            ProfilerLibrary library, List<Path> folders, Samples samples, Unsampled unsampled, Recording recording) {
        this.library = library;
        this.folders = folders;
        this.samples = samples;
        this.unsampled = unsampled;
        this.recording = recording;
        this.plan = samples.plan();
        this.timer = new CpuTimer(plan.has(Kind.CPU) ? plan.interval(Kind.CPU) : 0);
        this.chunks = new ChunkSamples(samples, timer);
        library.methodIds().adoptLoaders();
    }

    /** Takes the samples so far, and leaves the profiler running. The first call starts the profiler. */
    synchronized void collect() throws IOException {
        if (stopped || recording.isFinishing()) {
            return;
        }
        if (spool == null) {
            spool = Spool.open(folders, RESTART_AT_BYTES);
        }
        if (running && isWorthADump()) {
            library.execute("dump,jfr");
            read(spool);
            // A native thread that the JVM did not start gets its timer only at a restart.
            boolean mayLackTimers = unsampled.addShortfall(samples) && Long.bitCount(++shortfalls) == 1;
            if (mayLackTimers || timer.needsRestart() || spool.position() >= RESTART_AT_BYTES) {
                halt(spool);
            }
        }
        if (!running) {
            startAfresh(spool);
        }
        samples.publish();
    }

    private boolean isWorthADump() {
        long waiting = library.profiler().getSamples() - samplesAccountedFor;
        int scale = 1 + LiveThreads.count() / MANY_THREADS;
        boolean due = waiting >= (dumpsSkipped >= DUMPS_SKIPPED * scale ? 1 : FEW_SAMPLES * scale);
        dumpsSkipped = due ? 0 : dumpsSkipped + 1;
        return due;
    }

    /** For when the program goes on. The library stays loaded, and must not go on making ids. */
    void retire() {
        stop();
        library.methodIds().takeOver();
    }

    void idleUntil(long time) {
        library.methodIds().tendUntil(time, chunks.threadsInUnnamedCode, recording);
    }

    @Override
    public synchronized void stop() {
        if (!stopped && spool != null) {
            try (Spool last = spool) {
                halt(last);
                unsampled.addShortfall(samples);
                samples.publish();
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                recording.losses().disable("the last " + Samples.FEATURE, e.toString());
            }
        }
        stopped = true;
    }

    private void halt(Spool spool) throws IOException {
        running = false;
        if (library.isRunning()) {
            library.execute("stop");
            read(spool);
        }
    }

    private void startAfresh(Spool spool) throws IOException {
        // On Linux the monotonic clock is that of System.nanoTime, so times need no conversion and cannot drift.
        StringBuilder command = new StringBuilder("start,clock=monotonic," + ONLY_SAMPLES + ",file=" + spool.path());
        if (plan.has(Kind.CPU)) {
            command.append(',').append(timer.start());
        }
        if (plan.has(Kind.WALL)) {
            command.append(",wall=").append(plan.interval(Kind.WALL));
        }
        if (plan.has(Kind.ALLOC)) {
            command.append(",alloc=").append(plan.interval(Kind.ALLOC));
        }
        // A full heap may have cut the last start short, after the profiler was under way.
        if (!library.isRunning()) {
            chunks = new ChunkSamples(samples, timer);
            spool.rewind();
            samplesAccountedFor = 0;
            library.execute(command.toString());
        }
        unsampled.endGap(samples);
        recording.describe("sampler", "async-profiler " + library.profiler().getVersion());
        running = true;
    }

    private void read(Spool spool) throws IOException {
        MemoryBudget budget = recording.buffers().budget();
        int size = spool.nextSize();
        if (size == 0) {
            throw new IOException("async-profiler cannot write to " + spool.folder());
        }
        for (; size > 0; size = spool.nextSize()) {
            long bytes = (long) size * READING_FACTOR;
            if (!budget.tryReserve(bytes)) {
                spool.skip(size);
                recording.losses().drop(Losses.Cause.MEMORY, newSamples());
                continue;
            }
            try {
                unsampled.noteSampled(chunks.add(new JfrChunk(spool.take(size))));
                newSamples();
            } catch (OutOfMemoryError e) {
                recording.losses().drop(Losses.Cause.EXHAUSTED, newSamples());
            } catch (RuntimeException e) {
                // A disk that was full for a moment leaves a hole in the chunk.
                throw new IOException("async-profiler's output in " + spool.folder() + " is damaged: " + e, e);
            } finally {
                budget.release(bytes);
            }
        }
    }

    /** How many the profiler has taken since the last call. */
    private long newSamples() {
        long before = samplesAccountedFor;
        samplesAccountedFor = library.profiler().getSamples();
        return samplesAccountedFor - before;
    }
}
