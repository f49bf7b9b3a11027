package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.jfr.FlightEvents;
import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.thread.StartOrder;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.Recording;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;

/** The thread that waits out the delay, picks a profiler and collects from it. The main thread only starts it. */
public final class Sampler extends AgentThread {
    /** A program that ends before this, and before its first sample is due, never loads the profiler. */
    private static final long LOAD_AFTER_NANOS = 500_000_000;

    private static final long COLLECT_NANOS = 500_000_000;
    private static final int COLLECTIONS_PER_LOOK = 4;

    private final Recording recording;
    private final StartOrder order;
    private final Instrumentation instrumentation;
    private final Path trace;
    private final long launch = System.nanoTime();

    public Sampler(Recording recording, StartOrder order, Instrumentation instrumentation, Path trace) {
        super("sampler");
        this.recording = recording;
        this.order = order;
        this.instrumentation = instrumentation;
        this.trace = trace;
    }

    @Override
    public void run() {
        try {
            VmFlags flags = new VmFlags(instrumentation);
            // Without it, an inlined method's time goes to its callers. Profilers set it when they load, which is too
            // late for the code that was hot by then.
            flags.turnOnUnlessGiven("DebugNonSafepoints");
            // Keeps the rest of the preparation, with its lambdas, away from the program's start.
            recording.sleepUntil(launch + LOAD_AFTER_NANOS / 5);
            Samples samples = new Samples(recording, new Plan(recording.configuration(), order, launch));
            recording.add(samples);
            if (!recording.sleepUntil(Math.min(samples.plan().start(), launch + LOAD_AFTER_NANOS))) {
                return;
            }
            try {
                sampleNatively(samples, flags);
            } catch (IOException e) {
                if (!isJvmExiting()) {
                    fallBack(samples, String.valueOf(e.getMessage()));
                }
            }
        } catch (RuntimeException | Error e) {
            if (!isJvmExiting()) {
                recording.losses().disable(Samples.FEATURE, e.toString());
            }
        }
    }

    private void sampleNatively(Samples samples, VmFlags flags) throws IOException {
        if (flags.isOn("CheckJNICalls")) {
            throw new IOException("-Xcheck:jni would report async-profiler's signal handlers");
        }
        OtherCopies.requireNoneOnClassPath();
        OtherCopies.requireNoneLoaded();
        // No lock is held, so a program that ends meanwhile does not wait.
        ProfilerLibrary library = ProfilerLibrary.load(
                List.of(temporaryFolder(), trace.toAbsolutePath().resolveSibling("")));
        recording.sleepUntil(samples.plan().start());
        OtherCopies.requireNoneLoaded();
        NativeSampling sampling = new NativeSampling(samples, recording);
        recording.add(sampling);
        try {
            sampling.start(library);
            for (int round = 1; sampling.isRunning() && awaitCollection(samples.plan()); round++) {
                sampling.collect();
                if (round % COLLECTIONS_PER_LOOK == 0) {
                    OtherCopies.requireNoneLoaded();
                }
            }
        } finally {
            sampling.stop();
        }
    }

    private boolean awaitCollection(Plan plan) {
        long now = System.nanoTime();
        return !plan.isOverAt(now) && !recording.isPastLastWindow() && recording.sleepUntil(now + COLLECT_NANOS);
    }

    private void fallBack(Samples samples, String reason) {
        // Flight Recorder would complain of this on the application's stdout.
        File folder = temporaryFolder().toFile();
        if (!folder.canWrite()) {
            recording.losses().disable(Samples.FEATURE, reason + ", and Flight Recorder cannot write to " + folder);
            return;
        }
        if (!recording.sleepUntil(samples.plan().start())) {
            return;
        }
        Messages.warn("Sampling with Flight Recorder, which misses native code: " + reason);
        recording.describe("sampler", "Flight Recorder");
        FlightEvents.sample(recording, instrumentation, samples);
    }

    /** Then the JDK refuses scratch files, some time before the finalizer starts. A failure is of no interest. */
    private boolean isJvmExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(this);
            return false;
        } catch (IllegalStateException shutdownInProgress) {
            return true;
        }
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}
