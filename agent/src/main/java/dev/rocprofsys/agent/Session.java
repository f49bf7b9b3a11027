package dev.rocprofsys.agent;

import dev.rocprofsys.agent.api.ApiCalls;
import dev.rocprofsys.agent.api.ApiCopies;
import dev.rocprofsys.agent.api.TracingApi;
import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.bridge.MethodHook;
import dev.rocprofsys.agent.bytecode.ApplicationClasses;
import dev.rocprofsys.agent.bytecode.ClassEditor;
import dev.rocprofsys.agent.bytecode.NativeCallHooks;
import dev.rocprofsys.agent.children.Family;
import dev.rocprofsys.agent.counter.ProcessSampler;
import dev.rocprofsys.agent.gc.GcWatcher;
import dev.rocprofsys.agent.jfr.FlightEvents;
import dev.rocprofsys.agent.method.LoadedClasses;
import dev.rocprofsys.agent.method.MethodTracing;
import dev.rocprofsys.agent.sampler.Sampler;
import dev.rocprofsys.agent.thread.RunningThreads;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Weaving;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.output.Facts;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.profile.Component;
import dev.rocprofsys.core.profile.Profile;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.perf.CpuCounterSampler;
import dev.rocprofsys.nativebridge.tracing.NativeTracing;
import dev.rocprofsys.perfetto.TraceSession;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Wires one recording together. It avoids lambdas, since linking the first would add 20 ms to the program's start. */
final class Session implements Sink.Factory {
    private final Configuration configuration;
    private final Program program;
    private final OutputFiles files;
    private final @Nullable Inheritance inherited;
    private final Losses losses = new Losses();
    private final Recording recording;
    private final @Nullable NativeTracing nativeTracing;
    private @Nullable Weaving weaving;
    private @Nullable ApplicationClasses edits;

    Session(Configuration configuration, Program program, OutputFiles files, @Nullable Inheritance inherited) {
        this.configuration = configuration;
        this.program = program;
        this.files = files;
        this.inherited = inherited;
        this.recording = new Recording(configuration, program, files, losses, this);
        this.nativeTracing = configuration.tracesNativeRuntimes() ? new NativeTracing(recording) : null;
    }

    @Override
    public Sink open() throws IOException {
        Sink trace = configuration.get(Settings.TRACE)
                ? new TraceSession(files.trace(), configuration, program, losses)
                : Sink.none();
        Sink selected = recording.selecting(
                configuration.get(Settings.PROFILE) ? Profile.addTo(trace, recording, program, files) : trace);
        return nativeTracing == null ? selected : nativeTracing.before(selected);
    }

    Runnable finalizer() {
        return new Runnable() {
            @Override
            public void run() {
                recording.finish();
            }
        };
    }

    /** Starts before the program's {@code main}. */
    void start(Instrumentation instrumentation, File jar) throws IOException {
        start(instrumentation, jar, false);
    }

    /** What had started by then goes on recording. */
    void noteFailedStart(Throwable failure) {
        losses.disable("what had yet to start", failure.toString());
    }

    /** Starts in a program that runs already. */
    void attach(Instrumentation instrumentation, File jar) throws IOException {
        recording.describe(Facts.WINDOWED, true);
        start(instrumentation, jar, true);
    }

    /** Leaves the program as it was before {@link #attach}. */
    void detach(Instrumentation instrumentation) throws UnmodifiableClassException {
        ApiCopies.connect(null, instrumentation);
        if (weaving != null) {
            weaving.uninstall();
        }
        if (edits != null) {
            edits.uninstall();
        }
        MethodHook.uninstall();
    }

    private void start(Instrumentation instrumentation, File jar, boolean attached) throws IOException {
        recording.setJar(jar.getPath());
        if (configuration.get(Settings.TRACE) && recording.wants(Categories.JVM)) {
            recording.add(new GcWatcher(recording, attached));
        }
        recording.start();
        if (!configuration.get(Settings.TRACE) && !configuration.get(Settings.PROFILE)) {
            return;
        }
        if (configuration.get(Settings.USE_JFR)) {
            FlightEvents.start(recording, instrumentation);
        }
        Tracing tracing = new Tracing(recording);
        Threads threads = tracing.threads;
        if (configuration.get(Settings.PROFILE) && Component.needsCpuClock(configuration)) {
            threads.readCpuClocks();
        }
        if (attached) {
            RunningThreads.adopt(threads, program.tag());
            tracing.search.want();
        }
        weaving = new Weaving(tracing.probes(jar), jar, instrumentation);
        weaving.install();
        if (nativeTracing != null) {
            nativeTracing.start();
        }
        if (configuration.get(Settings.TRACE)) {
            startWhatOnlyATraceShows(tracing, jar);
        }
        editApplication(threads, instrumentation, attached);
        if (attached) {
            ApiCopies.connect(new ApiCalls(new TracingApi(threads), recording.selection()), instrumentation);
        } else {
            Hook.api = new ApiCalls(new TracingApi(threads), recording.selection());
            beginProgramSlice(threads);
        }
        if (configuration.get(Settings.USE_SAMPLING) && recording.wants(Categories.TIMER_SAMPLING)) {
            new Sampler(recording, threads.startOrder(), new TrackIdOf(threads), instrumentation, files.trace())
                    .launch();
        }
    }

    private void editApplication(Threads threads, Instrumentation instrumentation, boolean attached) {
        List<ClassEditor> editors = new ArrayList<>();
        MethodTracing methods = recording.wants(Categories.HOST) ? new MethodTracing(recording, threads) : null;
        if (methods != null) {
            recording.add(methods);
            editors.add(methods);
        }
        if (recording.wants(Categories.PTHREAD)) {
            editors.add(new NativeCallHooks());
        }
        edits = new ApplicationClasses(editors, instrumentation);
        edits.install();
        if (methods != null && attached) {
            new LoadedClasses(methods).weave(instrumentation, losses);
        }
    }

    private void startWhatOnlyATraceShows(Tracing tracing, File jar) throws IOException {
        if (inherited != null || configuration.get(Settings.FOLLOW_CHILDREN)) {
            new Family(recording, tracing.spawns, tracing.processes, files.trace(), jar).join(inherited);
        }
        if (!configuration.get(Settings.PAPI_EVENTS).isEmpty()) {
            CpuCounterSampler.start(recording);
        }
        if (configuration.get(Settings.USE_PROCESS_SAMPLING)) {
            new ProcessSampler(recording).launch();
        }
    }

    private record TrackIdOf(Threads threads) implements ToLongFunction<Thread> {
        @Override
        public long applyAsLong(Thread thread) {
            ThreadState state = threads.find(thread);
            return state == null ? Track.UNKNOWN_TID : state.recorder.track().tid();
        }
    }

    private void beginProgramSlice(Threads threads) {
        Names names = recording.buffers().names();
        long arrow = inherited == null ? Recorder.NO_ARROW : inherited.arrow();
        threads.beginProgram(names.of(Categories.HOST), names.of(program.tag()), arrow);
    }
}
