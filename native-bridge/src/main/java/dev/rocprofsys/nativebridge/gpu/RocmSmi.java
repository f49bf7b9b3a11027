package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A GPU as ROCm SMI shows it. Constants are those of {@code rocm_smi.h}. The default metrics need no struct. */
final class RocmSmi implements GpuDevice {
    private static final List<String> FILES =
            List.of("librocm_smi64.so.1", "librocm_smi64.so.7", "librocm_smi64.so.6", "librocm_smi64.so.5");
    private static final int NEWEST_MAJOR = 7;
    private static final int NOT_SUPPORTED = 2;
    private static final int SENSOR_EDGE = 0;
    private static final int SENSOR_JUNCTION = 1;
    private static final int TEMP_CURRENT = 0;
    private static final int MEMORY_VRAM = 0;

    private final SmiCalls calls;
    private final int index;
    private final boolean sinceRocm6;
    private final @Nullable ClockLevels clocks;
    private final MetricsTable table;

    private RocmSmi(SmiCalls calls, int major, int minor, int index) {
        this.calls = calls;
        this.index = index;
        // A build without version tags calls itself 1.0, so ROCm 5 is known by a function that it lacks.
        this.sinceRocm6 = calls.has("rsmi_dev_power_get");
        this.clocks = major > NEWEST_MAJOR ? null : sinceRocm6 ? ClockLevels.WITH_DEEP_SLEEP : ClockLevels.PLAIN;
        TableLayout layout = major == NEWEST_MAJOR && minor >= 2 ? TableLayout.NARROW : null;
        this.table = new MetricsTable(calls, "rsmi_dev_gpu_metrics_info_get", index, layout);
    }

    /** Returns null if it is not installed. */
    static @Nullable GpuDriver open() throws NativeException {
        SharedLibrary library = SharedLibrary.find(FILES);
        if (library == null) {
            return null;
        }
        SmiCalls calls = new SmiCalls(library, Set.of(NOT_SUPPORTED));
        calls.require("rsmi_init", 0);
        calls.require("rsmi_version_get", calls.out);
        String version = calls.version();
        int major = calls.result.getInt(0);
        int minor = calls.result.getInt(4);
        calls.require("rsmi_num_monitor_devices", calls.out);
        List<GpuDevice> gpus = new ArrayList<>();
        for (int index = 0, count = calls.count(); index < count; index++) {
            gpus.add(new RocmSmi(calls, major, minor, index));
        }
        return new GpuDriver("ROCm SMI", version, gpus);
    }

    @Override
    public String name() {
        return calls.text("rsmi_dev_name_get", index, calls.out, SmiCalls.TEXT_BYTES);
    }

    @Override
    public long pciAddress() {
        return calls.word("rsmi_dev_pci_id_get", index, calls.out);
    }

    @Override
    public void beginSample() {
        table.beginSample();
    }

    @Override
    public void read(GpuMetric.Group group, GpuTracks tracks) throws NativeException {
        switch (group) {
            case BUSY -> {
                tracks.put(GpuMetric.GFX_BUSY, percent("rsmi_dev_busy_percent_get"));
                tracks.put(GpuMetric.UMC_BUSY, percent("rsmi_dev_memory_busy_percent_get"));
            }
            case TEMP -> {
                if (queryTemperature(SENSOR_JUNCTION) || queryTemperature(SENSOR_EDGE)) {
                    tracks.put(GpuMetric.TEMPERATURE, calls.i64(0) / 1e3);
                }
            }
            case POWER -> {
                if (sinceRocm6
                        ? calls.query("rsmi_dev_power_get", index, calls.out, calls.out + Long.BYTES)
                        : calls.query("rsmi_dev_power_ave_get", index, 0, calls.out)) {
                    tracks.put(GpuMetric.POWER, calls.i64(0) / 1e6);
                }
            }
            case MEM_USAGE -> {
                if (calls.query("rsmi_dev_memory_usage_get", index, MEMORY_VRAM, calls.out)) {
                    tracks.put(GpuMetric.MEMORY, calls.i64(0) / Counters.BYTES_PER_MB);
                }
            }
            case GFX_CLOCK, MEM_CLOCK -> {
                if (clocks != null) {
                    clocks.read(calls, "rsmi_dev_gpu_clk_freq_get", index, group, tracks);
                }
            }
            default -> {
                if (sinceRocm6) {
                    table.read(group, tracks);
                }
            }
        }
    }

    private double percent(String symbol) throws NativeException {
        return calls.query(symbol, index, calls.out) ? calls.u32(0) : Double.NaN;
    }

    private boolean queryTemperature(int sensor) throws NativeException {
        return calls.query("rsmi_dev_temp_metric_get", index, sensor, TEMP_CURRENT, calls.out);
    }
}
