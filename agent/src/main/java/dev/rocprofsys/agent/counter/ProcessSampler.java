package dev.rocprofsys.agent.counter;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.Schedule;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.SourceThread;
import dev.rocprofsys.core.settings.IndexList;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.gpu.GpuSampler;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The thread that samples every counter but the GPUs', whose driver may hang and so gets a thread of its own. */
public final class ProcessSampler extends SourceThread {
    /** Keeps the loading of the samplers out of the program's start, and spares a short program altogether. */
    private static final long DELAY_NANOS = 50_000_000;

    private long countDue = System.nanoTime();

    public ProcessSampler(Recording recording) {
        super(recording, "process sampler", "process counters");
    }

    @Override
    protected void work() {
        if (!recording.sleepUntil(System.nanoTime() + DELAY_NANOS)) {
            return;
        }
        Schedule schedule = new Schedule(recording);
        recording.add(schedule);
        Counters counters = new Counters(recording.buffers());
        List<Runnable> kernelCounters = kernelCounters(counters);
        Runnable sample = new Runnable() {
            @Override
            public void run() {
                sampleJvm(counters);
                for (Runnable source : kernelCounters) {
                    source.run();
                }
            }
        };
        GpuSampler.startIfThereAreGpus(recording, schedule);
        schedule.repeat(sample);
    }

    private List<Runnable> kernelCounters(Counters counters) {
        List<Runnable> sources = new ArrayList<>();
        if (new File("/proc/self/stat").exists()) {
            sources.add(new ProcessUsage(counters));
            sources.add(new ContextSwitches(counters));
            CpuQuota quota = CpuQuota.ofThisProcess(counters);
            if (quota != null) {
                sources.add(quota);
            }
            String cpus = recording.configuration().get(Settings.SAMPLING_CPUS);
            if (!cpus.equals(IndexList.NONE)) {
                sources.add(new CpuFrequencies(counters, cpus, recording.losses()));
            }
        }
        return sources;
    }

    private void sampleJvm(Counters counters) {
        Runtime jvm = Runtime.getRuntime();
        long committed = jvm.totalMemory();
        long used = committed - jvm.freeMemory();
        // A heap that changed its size between the two calls would show as a spike.
        if (jvm.totalMemory() == committed) {
            counters.record(Categories.JVM, "JVM Heap Used (S)", "MB", used / Counters.BYTES_PER_MB);
            counters.record(Categories.JVM, "JVM Heap Committed (S)", "MB", committed / Counters.BYTES_PER_MB);
        }
        if (System.nanoTime() - countDue >= 0) {
            // This thread's group is the root of all.
            int threads = Objects.requireNonNull(GROUP.getParent()).activeCount() - GROUP.activeCount();
            counters.record(Categories.JVM, "JVM Live Threads (S)", "", threads);
            countDue = System.nanoTime() + threads * ProcessUsage.PAUSE_PER_THREAD_NANOS;
        }
    }
}
