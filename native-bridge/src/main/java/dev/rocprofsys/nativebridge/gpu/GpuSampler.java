package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.counter.Schedule;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.SourceThread;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.IndexList;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.runtime.Watchdog;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The thread that samples the GPUs. It alone calls their libraries. */
public final class GpuSampler extends SourceThread {
    /** Waking several idle cards takes seconds. */
    private static final long OPEN_PATIENCE_MILLIS = 30_000;

    private static final long READ_PATIENCE_MILLIS = 5_000;

    private final Schedule schedule;
    private final GpuFinder finder;
    private final GpuMetric.Group[] groups;
    private final Watchdog watchdog;
    private @Nullable Recorder recorder;

    private GpuSampler(Recording recording, Schedule schedule, GpuFinder finder, List<GpuMetric.Group> groups) {
        super(recording, "GPU sampler", "GPU counters");
        this.schedule = schedule;
        this.finder = finder;
        this.groups = groups.toArray(new GpuMetric.Group[0]);
        this.watchdog = new Watchdog("GPU counters", recording.losses());
        recording.add(watchdog);
    }

    public static void startIfThereAreGpus(Recording recording, Schedule schedule) {
        Configuration configuration = recording.configuration();
        List<String> words = configuration.get(Settings.AMD_SMI_METRICS);
        List<GpuMetric.Group> groups = words.contains("all") ? List.of(GpuMetric.Group.values()) : namedIn(words);
        if (configuration.get(Settings.USE_AMD_SMI)
                && !groups.isEmpty()
                && !configuration.get(Settings.SAMPLING_GPUS).equals(IndexList.NONE)) {
            GpuFinder finder = new GpuFinder();
            if (finder.hasGpus()) {
                new GpuSampler(recording, schedule, finder, groups).launch();
            } else {
                choose(recording, List.of());
            }
        }
    }

    @Override
    protected void work() {
        List<SampledGpu> gpus;
        watchdog.begin("the GPUs' library", OPEN_PATIENCE_MILLIS);
        try {
            gpus = open();
        } finally {
            watchdog.end();
        }
        schedule.repeat(() -> gpus.forEach(this::sample));
    }

    private List<SampledGpu> open() {
        List<FoundGpu> found = finder.open(recording.losses());
        recording.describe(
                "gpus", found.stream().map(gpu -> describe(gpu.info())).toList());
        // The default metrics, like all, stand for whatever of them a card has.
        Configuration configuration = recording.configuration();
        List<GpuMetric.Group> named = configuration.source(Settings.AMD_SMI_METRICS) == null
                ? List.of()
                : namedIn(configuration.get(Settings.AMD_SMI_METRICS));
        return choose(recording, found).stream()
                .map(gpu -> new SampledGpu(gpu, recording, named))
                .toList();
    }

    private void sample(SampledGpu gpu) {
        recorder = recorder != null ? recorder : recording.buffers().newRecorder(Track.named("Counters"));
        watchdog.begin(gpu.label, READ_PATIENCE_MILLIS);
        try {
            gpu.beginSample(recorder);
            // A library frees its state when the process exits, so no call may start once that is near.
            for (int i = 0; i < groups.length && !schedule.isStopped(); i++) {
                gpu.read(groups[i]);
            }
        } finally {
            watchdog.end();
        }
    }

    /** The GPUs in {@code SAMPLING_GPUS} that exist and that the program may use. */
    private static List<FoundGpu> choose(Recording recording, List<FoundGpu> found) {
        String list = recording.configuration().get(Settings.SAMPLING_GPUS);
        BitSet indices = IndexList.indices(list, found.size());
        int absent = indices.nextSetBit(found.size());
        if (absent >= 0) {
            String feature = "GPU " + absent + (indices.length() > absent + 1 ? " and above" : "");
            recording.losses().disable(feature, "it is in SAMPLING_GPUS, but the number of GPUs is " + found.size());
        }
        List<FoundGpu> chosen = new ArrayList<>();
        for (FoundGpu gpu : found) {
            if (indices.get(gpu.index()) && gpu.visible()) {
                chosen.add(gpu);
            } else if (indices.get(gpu.index()) && !list.equals(IndexList.ALL)) {
                String reason = "it is in SAMPLING_GPUS, but ROCR_, HIP_ or CUDA_VISIBLE_DEVICES hides it";
                recording.losses().disable("GPU " + gpu.index(), reason);
            }
        }
        return chosen;
    }

    private static Map<String, Object> describe(GpuInfo gpu) {
        return new TreeMap<>(
                Map.of("index", gpu.index(), "name", gpu.name(), "library", gpu.library(), "version", gpu.version()));
    }

    private static List<GpuMetric.Group> namedIn(List<String> words) {
        List<GpuMetric.Group> groups = new ArrayList<>();
        for (GpuMetric.Group group : GpuMetric.Group.values()) {
            if (group.isNamedIn(words)) {
                groups.add(group);
            }
        }
        return groups;
    }
}
