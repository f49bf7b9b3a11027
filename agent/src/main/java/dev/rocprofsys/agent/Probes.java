package dev.rocprofsys.agent;

import dev.rocprofsys.agent.probe.CoroutineProbe;
import dev.rocprofsys.agent.probe.ForkJoinProbe;
import dev.rocprofsys.agent.probe.FutureProbe;
import dev.rocprofsys.agent.probe.JettyProbe;
import dev.rocprofsys.agent.probe.LockProbe;
import dev.rocprofsys.agent.probe.MpiProbe;
import dev.rocprofsys.agent.probe.NativeRuntimes;
import dev.rocprofsys.agent.probe.NettyProbe;
import dev.rocprofsys.agent.probe.OpenClProbe;
import dev.rocprofsys.agent.probe.ProcessProbe;
import dev.rocprofsys.agent.probe.SparkProbe;
import dev.rocprofsys.agent.probe.StreamProbe;
import dev.rocprofsys.agent.probe.SynchronizerProbe;
import dev.rocprofsys.agent.probe.TaskWaitProbe;
import dev.rocprofsys.agent.probe.ThreadPerTaskProbe;
import dev.rocprofsys.agent.probe.ThreadPoolProbe;
import dev.rocprofsys.agent.probe.ThreadProbe;
import dev.rocprofsys.agent.probe.VirtualThreadProbe;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** The list of probes, and which of them the settings ask for. */
final class Probes {
    private Probes() {}

    /** Always all of them, in one order, so that the cached classes fit any settings. */
    static List<Probe> of(Recording recording, Tasks tasks) {
        Configuration configuration = recording.configuration();
        boolean parallel = configuration.get(Settings.USE_OMPT) && recording.wants(Categories.OMPT);
        boolean executors = recording.wants(Categories.TASK);
        boolean waits = recording.wants(Categories.PTHREAD);
        List<Probe> probes = new ArrayList<>(List.of(
                new ThreadProbe(tasks),
                new VirtualThreadProbe(tasks).when(waits),
                new ProcessProbe(tasks, configuration.get(Settings.RECORD_ARGUMENTS))
                        .when(recording.wants(Categories.FORK)),
                new OpenClProbe(recording, tasks.threads)
                        .when(configuration.get(Settings.USE_OPENCL) && recording.wants(Categories.OPENCL)),
                new MpiProbe(recording, tasks.threads)
                        .when(configuration.get(Settings.USE_MPIP) && recording.wants(Categories.MPI)),
                new SparkProbe(tasks.threads).when(recording.wants(Categories.SPARK)),
                new StreamProbe(tasks).when(parallel),
                new ForkJoinProbe(tasks, parallel, executors).when(parallel || executors),
                ThreadPoolProbe.ofJdk(tasks).when(executors),
                ThreadPoolProbe.ofTomcat(tasks).when(executors),
                new ThreadPerTaskProbe(tasks).when(executors),
                new JettyProbe(tasks).when(executors),
                new NettyProbe(tasks).when(executors),
                new CoroutineProbe(tasks).when(executors),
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
}
