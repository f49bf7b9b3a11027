package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.Schedule;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.IndexList;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The thread that samples the GPUs. It alone calls their libraries. */
public final class GpuSampler extends AgentThread {
    /** Waking several idle cards takes seconds. */
    private static final long OPEN_PATIENCE_MILLIS = 30_000;

    private static final long READ_PATIENCE_MILLIS = 5_000;

    private record Device(String label, Gpu gpu, Tracks tracks) {}

    private final Recording recording;
    private final Schedule schedule;
    private final Drivers drivers;
    private final List<Metric.Group> groups;
    private final Watchdog watchdog;

    private GpuSampler(Recording recording, Schedule schedule, Drivers drivers, List<Metric.Group> groups) {
        super("GPU sampler");
        this.recording = recording;
        this.schedule = schedule;
        this.drivers = drivers;
        this.groups = groups;
        this.watchdog = new Watchdog(recording.losses());
    }

    public static void startIfThereAreGpus(Recording recording, Schedule schedule) {
        Configuration configuration = recording.configuration();
        List<Metric.Group> groups = groups(configuration.get(Settings.AMD_SMI_METRICS));
        if (configuration.get(Settings.USE_AMD_SMI)
                && !groups.isEmpty()
                && !configuration.get(Settings.SAMPLING_GPUS).equals(IndexList.NONE)) {
            Drivers drivers = new Drivers();
            if (drivers.hasGpus()) {
                new GpuSampler(recording, schedule, drivers, groups).start();
            } else {
                choose(recording, 0);
            }
        }
    }

    @Override
    public void run() {
        recording.add(watchdog);
        try {
            watchdog.begin("the GPUs' library", OPEN_PATIENCE_MILLIS);
            List<Device> devices = open();
            watchdog.end();
            schedule.repeat(() -> devices.forEach(this::sample));
        } catch (RuntimeException | Error e) {
            watchdog.end();
            recording.losses().disable("GPU counters", e.toString());
        }
    }

    private List<Device> open() {
        List<Gpu> gpus = new ArrayList<>();
        List<Map<String, Object>> descriptions = new ArrayList<>();
        for (Driver driver : drivers.open(recording.losses())) {
            for (Gpu gpu : driver.gpus()) {
                descriptions.add(new TreeMap<>(Map.of(
                        "index",
                        gpus.size(),
                        "name",
                        gpu.name(),
                        "library",
                        driver.name(),
                        "version",
                        driver.version())));
                gpus.add(gpu);
            }
        }
        recording.describe("gpus", descriptions);
        Counters counters = new Counters(recording.buffers());
        return choose(recording, gpus.size()).stream()
                .mapToObj(index -> new Device("GPU " + index, gpus.get(index), new Tracks(counters, index)))
                .toList();
    }

    private void sample(Device device) {
        watchdog.begin(device.label(), READ_PATIENCE_MILLIS);
        try {
            device.gpu().beginSample();
            // A library frees its state when the process exits, so no call may start once that is near.
            for (int i = 0; i < groups.size() && !schedule.isStopped(); i++) {
                read(device, groups.get(i));
            }
        } finally {
            watchdog.end();
        }
    }

    /** A failure is reported once, and the next sample tries again: the card may only have been asleep. */
    private void read(Device device, Metric.Group group) {
        try {
            device.gpu().read(group, device.tracks());
        } catch (NativeException e) {
            recording.losses().disable("some GPU counters", device.label() + ": " + e.getMessage());
        }
    }

    /** The indices in {@code SAMPLING_GPUS} that exist. */
    private static BitSet choose(Recording recording, int count) {
        BitSet chosen = IndexList.indices(recording.configuration().get(Settings.SAMPLING_GPUS), count);
        int absent = chosen.nextSetBit(count);
        if (absent >= 0) {
            String feature = "GPU " + absent + (chosen.length() > absent + 1 ? " and above" : "");
            recording.losses().disable(feature, "it is in SAMPLING_GPUS, but the number of GPUs is " + count);
        }
        return chosen.get(0, count);
    }

    private static List<Metric.Group> groups(List<String> words) {
        List<Metric.Group> groups = new ArrayList<>();
        for (Metric.Group group : Metric.Group.values()) {
            if (words.contains("all") || words.contains(group.name().toLowerCase(Locale.ROOT))) {
                groups.add(group);
            }
        }
        return groups;
    }
}
