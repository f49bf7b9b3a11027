package dev.rocprofsys.nativebridge.gpu;

import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A GPU as AMD SMI shows it. Constants and offsets are those of {@code amdsmi.h}. */
final class AmdSmi implements Gpu {
    private static final List<String> FILES = List.of("libamd_smi.so.27", "libamd_smi.so.24", "libamd_smi.so.0");
    private static final int NOT_SUPPORTED = 2;

    /** Its answer for a card that has no metrics table. */
    private static final int UNEXPECTED_DATA = 43;

    private static final long INIT_AMD_GPUS = 2;
    private static final int PROCESSOR_TYPE_AMD_GPU = 1;
    private static final int SENSOR_EDGE = 0;
    private static final int SENSOR_JUNCTION = 1;
    private static final int TEMP_CURRENT = 0;
    private static final int MEMORY_VRAM = 0;
    private static final int CLOCK_GFX = 0;
    private static final int CLOCK_MEMORY = 4;

    /** Offsets in {@code amdsmi_gpu_metrics_t}, which grows in the middle. */
    private record Layout(int currentPower, int vcnActivity, int jpegActivity) {
        static final int GFX_ACTIVITY = 16;
        static final int UMC_ACTIVITY = 18;
        static final int MM_ACTIVITY = 20;
        static final int AVERAGE_POWER = 22;
    }

    /** By the first two numbers of the version. Others are left to ROCm SMI. */
    private static final Map<String, Layout> LAYOUTS =
            Map.of("24.5", new Layout(120, 122, 352), "27.1", new Layout(128, 130, 360));

    private final Calls calls;
    private final Layout layout;
    private final Pointer handle;
    private @Nullable MetricsTable table;

    private AmdSmi(Calls calls, Layout layout, Pointer handle) {
        this.calls = calls;
        this.layout = layout;
        this.handle = handle;
    }

    /** Returns null unless a version whose layout is known is installed. */
    static @Nullable Driver open() throws NativeException {
        SharedLibrary library = SharedLibrary.find(FILES);
        if (library == null) {
            return null;
        }
        Calls calls = new Calls(library, Set.of(NOT_SUPPORTED, UNEXPECTED_DATA));
        calls.require("amdsmi_init", INIT_AMD_GPUS);
        calls.require("amdsmi_get_lib_version", calls.out);
        String series = calls.out.getInt(0) + "." + calls.out.getInt(4);
        String version = series + "." + calls.out.getInt(8);
        Layout layout = LAYOUTS.get(series);
        if (layout == null) {
            Messages.detail("Passing over AMD SMI " + version + ", whose structs are not known");
            calls.require("amdsmi_shut_down");
            return null;
        }
        List<Gpu> gpus = new ArrayList<>();
        for (Pointer socket : handles(calls, "amdsmi_get_socket_handles")) {
            for (Pointer processor : handles(calls, "amdsmi_get_processor_handles", socket)) {
                calls.require("amdsmi_get_processor_type", processor, calls.out);
                if (calls.out.getInt(0) == PROCESSOR_TYPE_AMD_GPU) {
                    gpus.add(new AmdSmi(calls, layout, processor));
                }
            }
        }
        return new Driver("AMD SMI", version, gpus);
    }

    @Override
    public String name() {
        // The struct starts with the name.
        return calls.text("amdsmi_get_gpu_asic_info", handle, calls.out);
    }

    @Override
    public void beginSample() {
        table = null;
    }

    @Override
    public void read(Metric.Group group, Tracks tracks) throws NativeException {
        switch (group) {
            case BUSY -> {
                tracks.put(Metric.GFX_BUSY, table().field(Layout.GFX_ACTIVITY));
                tracks.put(Metric.UMC_BUSY, table().field(Layout.UMC_ACTIVITY));
                tracks.put(Metric.MM_BUSY, table().field(Layout.MM_ACTIVITY));
            }
            case TEMP -> {
                if (queryTemperature(SENSOR_JUNCTION) || queryTemperature(SENSOR_EDGE)) {
                    tracks.put(Metric.TEMPERATURE, calls.i64(0));
                }
            }
            case POWER -> {
                double current = table().field(layout.currentPower());
                tracks.put(Metric.POWER, Double.isNaN(current) ? table().field(Layout.AVERAGE_POWER) : current);
            }
            case MEM_USAGE -> {
                if (calls.query("amdsmi_get_gpu_memory_usage", handle, MEMORY_VRAM, calls.out)) {
                    tracks.put(Metric.MEMORY, calls.i64(0) / Counters.BYTES_PER_MB);
                }
            }
            case CLOCK -> {
                tracks.put(Metric.GFX_CLOCK, megahertz(CLOCK_GFX));
                tracks.put(Metric.MEMORY_CLOCK, megahertz(CLOCK_MEMORY));
            }
            case VCN_ACTIVITY -> table().putEngines(layout.vcnActivity(), Metric.VCN_ACTIVITY, tracks);
            case JPEG_ACTIVITY -> table().putEngines(layout.jpegActivity(), Metric.JPEG_ACTIVITY, tracks);
        }
    }

    private boolean queryTemperature(int sensor) throws NativeException {
        return calls.query("amdsmi_get_temp_metric", handle, sensor, TEMP_CURRENT, calls.out);
    }

    /** The calls for activity and for power would each fetch this whole table, which is most of a sample's cost. */
    private MetricsTable table() throws NativeException {
        if (table == null) {
            table = MetricsTable.query(calls, "amdsmi_get_gpu_metrics_info", handle);
        }
        return table;
    }

    private double megahertz(int clock) throws NativeException {
        return calls.query("amdsmi_get_clk_freq", handle, clock, calls.out)
                ? ClockLevels.WITH_DEEP_SLEEP.currentMegahertz(calls)
                : Double.NaN;
    }

    /** For functions that take an owner, if any, then the room in an array of handles, then that array. */
    private static Pointer[] handles(Calls calls, String symbol, Pointer... owner) throws NativeException {
        IntByReference count = new IntByReference(MAX_COUNT);
        List<Object> arguments = new ArrayList<>(List.of(owner));
        arguments.addAll(List.of(count, calls.out));
        calls.require(symbol, arguments.toArray());
        return calls.out.getPointerArray(0, Math.min(count.getValue(), MAX_COUNT));
    }
}
