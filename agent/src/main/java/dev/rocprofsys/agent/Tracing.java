package dev.rocprofsys.agent;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.probe.FileProbe;
import dev.rocprofsys.agent.probe.ForkJoinProbe;
import dev.rocprofsys.agent.probe.LibraryPoolProbe;
import dev.rocprofsys.agent.probe.MonitorProbe;
import dev.rocprofsys.agent.probe.MpiProbe;
import dev.rocprofsys.agent.probe.OpenClProbe;
import dev.rocprofsys.agent.probe.OperationProbe;
import dev.rocprofsys.agent.probe.ParkProbe;
import dev.rocprofsys.agent.probe.PoolProbe;
import dev.rocprofsys.agent.probe.ProcessProbe;
import dev.rocprofsys.agent.probe.SocketProbe;
import dev.rocprofsys.agent.probe.SparkProbe;
import dev.rocprofsys.agent.probe.SpawnProbe;
import dev.rocprofsys.agent.probe.StageProbe;
import dev.rocprofsys.agent.probe.SynchronizerProbe;
import dev.rocprofsys.agent.probe.ThreadProbe;
import dev.rocprofsys.agent.task.Tasks;
import dev.rocprofsys.agent.thread.Carriers;
import dev.rocprofsys.agent.thread.ThreadThrottles;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.thread.VirtualThreadSearch;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wires the probes of a recording to what they record with, and lists those that the settings ask for. */
final class Tracing {
    final Threads threads;
    final VirtualThreadSearch search;

    /** Null unless the settings ask for child processes. */
    final @Nullable ProcessProbe processes;

    final SpawnProbe spawns = new SpawnProbe();

    private final Recording recording;
    private final Waits waits;
    private final Tasks tasks;
    private final List<Probe> probes = new ArrayList<>();

    Tracing(Recording recording) {
        Configuration configuration = recording.configuration();
        this.recording = recording;
        this.threads = new Threads(recording);
        this.search = new VirtualThreadSearch(recording, threads);
        this.waits = new Waits(recording, threads, threads.throttles);
        this.tasks = new Tasks(recording, threads, threads.kinds, threads.throttles, waits.wakers);
        this.processes = recording.wants(Categories.FORK)
                ? new ProcessProbe(threads, waits, configuration.get(Settings.RECORD_ARGUMENTS))
                : null;
        recording.add(threads);
        recording.add(threads.throttles);
        if (recording.wants(Categories.PTHREAD)) {
            threads.showTo(waits.watcher);
            threads.throttles.ticker.setListener(waits.watcher);
            recording.add(search);
        }
        threads.throttles.ticker.start();
    }

    List<Probe> probes(File agentJar) {
        Configuration configuration = recording.configuration();
        ThreadThrottles newThreads = new ThreadThrottles(threads.throttles);
        Carriers carriers = new Carriers();
        add("threads", new ThreadProbe(threads, tasks.submissions, waits, search, newThreads, carriers));
        if (recording.wants(Categories.PTHREAD)) {
            add("waits", new ParkProbe(waits));
            add("locks, latches and barriers", new SynchronizerProbe(waits));
            add("sleep, wait and notify", new MonitorProbe(waits));
            add("sockets", new SocketProbe(waits, threads));
            add("files", new FileProbe(waits, agentJar.getPath()));
        }
        boolean parallel = configuration.get(Settings.USE_OMPT) && recording.wants(Categories.OMPT);
        // Waits need these too, to tell which threads are idle.
        if (parallel || recording.wants(Categories.TASK) || recording.wants(Categories.PTHREAD)) {
            add("thread pools", new PoolProbe(tasks, newThreads.tasks));
            add("libraries' tasks", new LibraryPoolProbe(threads, tasks));
            add("fork-join tasks", new ForkJoinProbe(threads, tasks, carriers, threads.throttles.ticker, parallel));
            add("futures' stages", new StageProbe(tasks));
        }
        if (processes != null) {
            add("child processes", processes);
        }
        if (configuration.get(Settings.FOLLOW_CHILDREN)) {
            add("child JVMs", spawns);
        }
        if (configuration.get(Settings.USE_OPENCL) && recording.wants(Categories.OPENCL)) {
            add("OpenCL", new OpenClProbe(recording, threads));
        }
        if (configuration.get(Settings.USE_MPIP) && recording.wants(Categories.MPI)) {
            add("MPI calls", new MpiProbe(recording, threads));
        }
        if (recording.wants(Categories.HTTP) || recording.wants(Categories.JUNIT)) {
            add("requests and tests", new OperationProbe(recording, threads));
        }
        if (recording.wants(Categories.SPARK)) {
            add("Spark", new SparkProbe(threads));
        }
        return probes;
    }

    private void add(String feature, Hook listener) {
        probes.add(new Probe(feature, listener, recording.losses()));
    }
}
