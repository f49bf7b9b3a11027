package dev.rocprofsys.agent;

import dev.rocprofsys.agent.api.ApiCalls;
import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.children.Family;
import dev.rocprofsys.agent.children.Inheritance;
import dev.rocprofsys.agent.counter.ProcessSampler;
import dev.rocprofsys.agent.gc.GcWatcher;
import dev.rocprofsys.agent.jfr.FlightEvents;
import dev.rocprofsys.agent.method.MethodTracing;
import dev.rocprofsys.agent.probe.ForkJoinProbe;
import dev.rocprofsys.agent.probe.FutureProbe;
import dev.rocprofsys.agent.probe.JettyProbe;
import dev.rocprofsys.agent.probe.LockProbe;
import dev.rocprofsys.agent.probe.NativeRuntimes;
import dev.rocprofsys.agent.probe.NettyProbe;
import dev.rocprofsys.agent.probe.OpenClProbe;
import dev.rocprofsys.agent.probe.ProcessProbe;
import dev.rocprofsys.agent.probe.StreamProbe;
import dev.rocprofsys.agent.probe.SynchronizerProbe;
import dev.rocprofsys.agent.probe.TaskWaitProbe;
import dev.rocprofsys.agent.probe.ThreadPerTaskProbe;
import dev.rocprofsys.agent.probe.ThreadPoolProbe;
import dev.rocprofsys.agent.probe.ThreadProbe;
import dev.rocprofsys.agent.probe.VirtualThreadProbe;
import dev.rocprofsys.agent.sampler.Sampler;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.agent.weave.Weaving;
import dev.rocprofsys.agent.weave.WovenCache;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.profile.Component;
import dev.rocprofsys.core.profile.Profile;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.perf.CpuCounterSampler;
import dev.rocprofsys.perfetto.TraceSession;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Wires one recording together. It avoids lambdas, since linking the first would add 20 ms to the program's start. */
final class Session implements Sink.Factory, Executor {
    private final Configuration configuration;
    private final Program program;
    private final OutputFiles files;
    private final @Nullable Inheritance inherited;
    private final Losses losses = new Losses();
    private final Recording recording;

    Session(Configuration configuration, Program program, OutputFiles files, @Nullable Inheritance inherited) {
        this.configuration = configuration;
        this.program = program;
        this.files = files;
        this.inherited = inherited;
        this.recording = new Recording(configuration, program, files, losses, this);
    }

    @Override
    public Sink open() throws IOException {
        Sink trace = configuration.get(Settings.TRACE)
                ? new TraceSession(files.trace(), configuration, program, losses)
                : Sink.none();
        return configuration.get(Settings.PROFILE) ? Profile.addTo(trace, recording, program, files) : trace;
    }

    @Override
    public void execute(Runnable slowPath) {
        Hook.callOutOfLine(slowPath);
    }

    Runnable finalizer() {
        return new Runnable() {
            @Override
            public void run() {
                recording.finish();
            }
        };
    }

    void start(Instrumentation instrumentation, File jar) throws IOException {
        OutOfLine.use(this);
        if (configuration.get(Settings.TRACE) && isOn(Categories.JVM)) {
            recording.add(new GcWatcher(recording, instrumentation));
        }
        recording.start();
        if (!configuration.get(Settings.TRACE) && !configuration.get(Settings.PROFILE)) {
            return;
        }
        if (configuration.get(Settings.TRACE_THREAD_LOCKS) || configuration.get(Settings.USE_JFR)) {
            FlightEvents.start(recording, instrumentation);
        }
        Threads threads = new Threads(recording.buffers());
        recording.add(threads);
        if (configuration.get(Settings.PROFILE) && Component.needsCpuClock(configuration)) {
            threads.readCpuClocks();
        }
        Tasks tasks = new Tasks(recording, threads);
        new Weaving(probes(tasks), WovenCache.of(jar), instrumentation).install();
        Hook.api = new ApiCalls(threads);
        if (configuration.get(Settings.TRACE) && (inherited != null || configuration.get(Settings.FOLLOW_CHILDREN))) {
            new Family(recording, threads, files.trace(), jar).join(inherited, instrumentation);
        }
        if (configuration.get(Settings.TRACE)
                && !configuration.get(Settings.PAPI_EVENTS).isEmpty()) {
            CpuCounterSampler.start(recording);
        }
        if (configuration.get(Settings.TRACE) && configuration.get(Settings.USE_PROCESS_SAMPLING)) {
            new ProcessSampler(recording).start();
        }
        if (isOn(Categories.HOST)) {
            new MethodTracing(recording, threads).install(instrumentation);
        }
        beginProgramSlice(threads);
        if (configuration.get(Settings.USE_SAMPLING) && isOn(Categories.TIMER_SAMPLING)) {
            new Sampler(recording, threads.startOrder(), instrumentation, files.trace()).start();
        }
    }

    /** Always all of them, in one order, so that the cached classes fit any settings. */
    private List<Probe> probes(Tasks tasks) {
        boolean parallel = configuration.get(Settings.USE_OMPT) && isOn(Categories.OMPT);
        boolean executors = isOn(Categories.TASK);
        boolean waits = isOn(Categories.PTHREAD);
        List<Probe> probes = new ArrayList<>(List.of(
                new ThreadProbe(tasks),
                new VirtualThreadProbe(tasks).when(waits),
                new ProcessProbe(tasks).when(isOn(Categories.FORK)),
                new OpenClProbe(recording, tasks.threads)
                        .when(configuration.get(Settings.USE_OPENCL) && isOn(Categories.OPENCL)),
                new StreamProbe(tasks).when(parallel),
                new ForkJoinProbe(tasks, parallel, executors).when(parallel || executors),
                ThreadPoolProbe.ofJdk(tasks).when(executors),
                ThreadPoolProbe.ofTomcat(tasks).when(executors),
                new ThreadPerTaskProbe(tasks).when(executors),
                new JettyProbe(tasks).when(executors),
                new NettyProbe(tasks).when(executors),
                new FutureProbe(tasks).when(executors || waits),
                new TaskWaitProbe(tasks).when(executors || waits),
                new SynchronizerProbe(tasks).when(waits),
                new LockProbe(tasks).when(waits && configuration.get(Settings.TRACE_THREAD_LOCKS))));
        // The one exception, to spare other runs its classes. As the last, it moves no other probe's slots.
        if (configuration.get(Settings.USE_NATIVE_OMPT)
                || !configuration.get(Settings.ROCM_DOMAINS).isEmpty()) {
            probes.add(NativeRuntimes.start(recording, tasks.threads));
        }
        return probes;
    }

    private boolean isOn(String category) {
        return recording.buffers().records(Name.uninterned(category));
    }

    private void beginProgramSlice(Threads threads) {
        Names names = recording.buffers().names();
        long arrow = inherited == null ? Recorder.NO_ARROW : inherited.arrow();
        threads.beginProgram(names.of(Categories.HOST), names.of(program.tag()), arrow);
    }
}
