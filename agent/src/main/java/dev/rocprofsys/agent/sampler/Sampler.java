package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.internals.Beans;
import dev.rocprofsys.agent.internals.VmFlags;
import dev.rocprofsys.agent.jfr.FlightEvents;
import dev.rocprofsys.agent.stack.Plan;
import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.agent.thread.StartOrder;
import dev.rocprofsys.core.Heap;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.output.ScratchFolder;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.SourceThread;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The thread that picks a way to sample, and collects the samples. The main thread only starts it. */
public final class Sampler extends SourceThread {
    /** A program that ends before this never loads the profiler, for which the JVM's exit would wait. */
    private static final long LOAD_AFTER_NANOS = 40_000_000;

    /** How long before a delayed start the profiler is loaded. */
    private static final long LEAD_NANOS = 500_000_000;

    /** Other agents may take many seconds over their own start. */
    private static final long LONGEST_JVM_START_NANOS = 120_000_000_000L;

    private static final long COLLECT_NANOS = 500_000_000;

    private final StartOrder order;
    private final ToLongFunction<Thread> trackIds;
    private final Instrumentation instrumentation;
    private final Path trace;
    private final long launch = System.nanoTime();
    private @Nullable Samples samples;
    private @Nullable Unsampled unsampled;
    private @Nullable NativeSampling sampling;
    private @Nullable String obstacle;

    /** @param trackIds gives the tid on a thread's track, or {@link Track#UNKNOWN_TID} */
    public Sampler(
            Recording recording,
            StartOrder order,
            ToLongFunction<Thread> trackIds,
            Instrumentation instrumentation,
            Path trace) {
        super(recording, "sampler", Samples.FEATURE);
        this.order = order;
        this.trackIds = trackIds;
        this.instrumentation = instrumentation;
        this.trace = trace;
    }

    @Override
    protected void work() throws IOException {
        VmFlags flags = new VmFlags();
        // Without it, an inlined method's time goes to its callers. Profilers set it when they load, which is too late
        // for the code that was hot by then.
        flags.turnOnUnlessGiven("DebugNonSafepoints");
        if (unsampled == null) {
            unsampled = new Unsampled();
        }
        if (!recording.sleepUntil(launch + LOAD_AFTER_NANOS) || !awaitRoom()) {
            return;
        }
        Heap.requireRoom();
        if (samples == null) {
            Samples made = new Samples(recording, new Plan(recording.configuration(), order, launch));
            recording.add(made);
            samples = made;
        }
        if (obstacle == null) {
            try {
                sampleNatively(samples, unsampled, flags);
            } catch (IOException e) {
                obstacle = String.valueOf(e.getMessage());
            } catch (RuntimeException | LinkageError e) {
                obstacle = e.toString();
            }
        }
        if (sampling != null && !isJvmExiting()) {
            sampling.retire();
        }
        if (obstacle != null && recording.sleepUntil(samples.plan().start()) && !isJvmExiting()) {
            // Flight Recorder aborts the JVM when its disk fills, so it samples only where it was asked to run.
            if (recording.configuration().get(Settings.USE_JFR)) {
                Messages.warn("Sampling with Flight Recorder, which misses native code: " + obstacle);
                recording.describe("sampler", "Flight Recorder");
                unsampled.endGap(samples);
                FlightEvents.sample(recording, instrumentation, samples);
            } else {
                sampleAtSafepoints(samples, unsampled, obstacle);
            }
        }
    }

    private void sampleNatively(Samples samples, Unsampled unsampled, VmFlags flags) throws IOException {
        Plan plan = samples.plan();
        OtherCopies others = new OtherCopies();
        if (sampling == null) {
            if (flags.isOn("CheckJNICalls")) {
                throw new IOException("-Xcheck:jni would report async-profiler's signal handlers");
            }
            if (plan.start() - launch > LEAD_NANOS && recording.sleepUntil(plan.start() - LEAD_NANOS)) {
                unsampled.beginGap();
            }
            OtherCopies.requireNoneOnClassPath();
            others.requireNoneLoaded();
            if (recording.isFinishing()) {
                return;
            }
            List<Path> folders = ScratchFolder.parents(trace.toAbsolutePath().resolveSibling(""));
            ProfilerLibrary library = ProfilerLibrary.load(folders, instrumentation);
            if (!awaitJvm(library)) {
                return;
            }
            NativeSampling made = new NativeSampling(library, folders, samples, unsampled, recording);
            recording.add(made);
            sampling = made;
        }
        recording.sleepUntil(plan.start());
        while (isDue(plan)) {
            others.requireNoneLoaded();
            sampling.collect();
            sampling.idleUntil(System.nanoTime() + COLLECT_NANOS);
        }
    }

    /** Returns false if the recording ends first. */
    private boolean awaitJvm(ProfilerLibrary library) throws IOException {
        while (!library.findsJvm()) {
            if (System.nanoTime() - launch > LONGEST_JVM_START_NANOS) {
                throw new IOException("async-profiler does not find this JVM");
            } else if (!recording.sleepUntil(System.nanoTime() + LOAD_AFTER_NANOS)) {
                return false;
            }
        }
        return true;
    }

    private void sampleAtSafepoints(Samples samples, Unsampled unsampled, String reason) throws IOException {
        if (!Beans.exist()) {
            throw new IOException(reason + ", and this JVM runs without the java.management module");
        }
        SafepointSampling fallback = new SafepointSampling(samples, trackIds);
        Messages.warn("Sampling at safepoints, which miss native code and short methods: " + reason);
        recording.describe("sampler", "safepoints");
        unsampled.endGap(samples);
        do {
            recording.sleepUntil(fallback.sample());
        } while (isDue(samples.plan()));
    }

    private boolean isDue(Plan plan) {
        return !plan.isOverAt(System.nanoTime()) && !recording.isPastLastWindow() && !recording.isFinishing();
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
}
