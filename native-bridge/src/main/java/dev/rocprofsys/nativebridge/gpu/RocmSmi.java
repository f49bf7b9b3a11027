package dev.rocprofsys.nativebridge.gpu;

import com.sun.jna.Memory;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A GPU as ROCm SMI shows it. Constants and offsets are those of {@code rocm_smi.h}. */
final class RocmSmi implements Gpu {
    private static final List<String> FILES =
            List.of("librocm_smi64.so.1", "librocm_smi64.so.7", "librocm_smi64.so.6", "librocm_smi64.so.5");
    private static final int NOT_SUPPORTED = 2;
    private static final int SENSOR_EDGE = 0;
    private static final int SENSOR_JUNCTION = 1;
    private static final int TEMP_CURRENT = 0;
    private static final int MEMORY_VRAM = 0;
    private static final int CLOCK_GFX = 0;
    private static final int CLOCK_MEMORY = 4;
    private static final int VCN_ACTIVITY_OFFSET = 122;
    private static final int JPEG_ACTIVITY_OFFSET = 352;

    /** Which structs a version has. The default metrics are plain numbers, and need none. */
    private enum Layout {
        ROCM_5,
        ROCM_6_AND_7,
        UNKNOWN
    }

    private final Calls calls;
    private final Layout layout;
    private final boolean hasCurrentPower;
    private final int index;

    private RocmSmi(Calls calls, Layout layout, int index) {
        this.calls = calls;
        this.layout = layout;
        this.hasCurrentPower = calls.has("rsmi_dev_power_get");
        this.index = index;
    }

    /** Returns null if it is not installed. */
    static @Nullable Driver open() throws NativeException {
        SharedLibrary library = SharedLibrary.find(FILES);
        if (library == null) {
            return null;
        }
        Calls calls = new Calls(library, Set.of(NOT_SUPPORTED));
        calls.require("rsmi_init", 0L);
        calls.require("rsmi_version_get", calls.out);
        int major = calls.out.getInt(0);
        int minor = calls.out.getInt(4);
        String version = major + "." + minor + "." + calls.out.getInt(8);
        Layout layout = layout(calls, major, minor);
        calls.require("rsmi_num_monitor_devices", calls.out);
        List<Gpu> gpus = new ArrayList<>();
        for (int index = 0, count = calls.count(0); index < count; index++) {
            gpus.add(new RocmSmi(calls, layout, index));
        }
        return new Driver("ROCm SMI", version, gpus);
    }

    /** A build without version tags calls itself 1.0, so the old layout is known by a function that it lacks. */
    private static Layout layout(Calls calls, int major, int minor) {
        if (major == 7 && minor >= 2 && minor <= 8) {
            return Layout.ROCM_6_AND_7;
        }
        return major == 1 && !calls.has("rsmi_dev_power_get") ? Layout.ROCM_5 : Layout.UNKNOWN;
    }

    @Override
    public String name() {
        return calls.text("rsmi_dev_name_get", index, calls.out, (long) Calls.TEXT_BYTES);
    }

    @Override
    public void read(Metric.Group group, Tracks tracks) throws NativeException {
        Memory out = calls.out;
        switch (group) {
            case BUSY -> {
                tracks.put(Metric.GFX_BUSY, percent("rsmi_dev_busy_percent_get"));
                tracks.put(Metric.UMC_BUSY, percent("rsmi_dev_memory_busy_percent_get"));
            }
            case TEMP -> {
                if (queryTemperature(SENSOR_JUNCTION) || queryTemperature(SENSOR_EDGE)) {
                    tracks.put(Metric.TEMPERATURE, calls.i64(0) / 1e3);
                }
            }
            case POWER -> {
                if (hasCurrentPower
                        ? calls.query("rsmi_dev_power_get", index, out, out.share(Long.BYTES))
                        : calls.query("rsmi_dev_power_ave_get", index, 0, out)) {
                    tracks.put(Metric.POWER, calls.i64(0) / 1e6);
                }
            }
            case MEM_USAGE -> {
                if (calls.query("rsmi_dev_memory_usage_get", index, MEMORY_VRAM, out)) {
                    tracks.put(Metric.MEMORY, calls.i64(0) / Counters.BYTES_PER_MB);
                }
            }
            case CLOCK -> {
                tracks.put(Metric.GFX_CLOCK, megahertz(CLOCK_GFX));
                tracks.put(Metric.MEMORY_CLOCK, megahertz(CLOCK_MEMORY));
            }
            case VCN_ACTIVITY -> readEngines(VCN_ACTIVITY_OFFSET, Metric.VCN_ACTIVITY, tracks);
            case JPEG_ACTIVITY -> readEngines(JPEG_ACTIVITY_OFFSET, Metric.JPEG_ACTIVITY, tracks);
        }
    }

    private double percent(String symbol) throws NativeException {
        return calls.query(symbol, index, calls.out) ? calls.u32(0) : Double.NaN;
    }

    private boolean queryTemperature(int sensor) throws NativeException {
        return calls.query("rsmi_dev_temp_metric_get", index, sensor, TEMP_CURRENT, calls.out);
    }

    private double megahertz(int clock) throws NativeException {
        requireKnownLayout();
        if (!calls.query("rsmi_dev_gpu_clk_freq_get", index, clock, calls.out)) {
            return Double.NaN;
        }
        return (layout == Layout.ROCM_5 ? ClockLevels.PLAIN : ClockLevels.WITH_DEEP_SLEEP).currentMegahertz(calls);
    }

    private void readEngines(int offset, Metric metric, Tracks tracks) throws NativeException {
        requireKnownLayout();
        if (layout == Layout.ROCM_6_AND_7) {
            MetricsTable.query(calls, "rsmi_dev_gpu_metrics_info_get", index).putEngines(offset, metric, tracks);
        }
    }

    private void requireKnownLayout() throws NativeException {
        if (layout == Layout.UNKNOWN) {
            throw new NativeException("clocks and video engines need a version of ROCm SMI whose structs are known");
        }
    }
}
