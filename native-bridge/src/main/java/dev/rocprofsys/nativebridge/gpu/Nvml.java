package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An NVIDIA card. Constants and offsets are those of {@code nvml.h}, whose structs never change under one name. */
final class Nvml implements GpuDevice {
    private static final int NOT_SUPPORTED = 3;
    private static final int NO_PERMISSION = 4;
    private static final int TEMPERATURE_GPU = 0;
    private static final int CLOCK_GRAPHICS = 0;
    private static final int CLOCK_MEMORY = 2;

    // nvmlMemory_t, and nvmlMemory_v2_t, which starts with its size and version.
    private static final int USED = 16;
    private static final int USED_V2 = 32;
    private static final int MEMORY_V2 = 40 | 2 << 24;

    // nvmlFieldValue_t, whose field id is followed by a scope.
    private static final long FIELD_POWER_INSTANT = 186;
    private static final int FIELD_STATUS = 28;
    private static final int FIELD_VALUE = 32;

    private final SmiCalls calls;
    private final long handle;
    private final boolean hasMemoryV2;
    private final boolean hasFields;

    private Nvml(SmiCalls calls, long handle) {
        this.calls = calls;
        this.handle = handle;
        this.hasMemoryV2 = calls.has("nvmlDeviceGetMemoryInfo_v2");
        this.hasFields = calls.has("nvmlDeviceGetFieldValues");
    }

    static GpuDriver open() throws NativeException {
        SharedLibrary library = SharedLibrary.open(List.of("libnvidia-ml.so.1"));
        SmiCalls calls = new SmiCalls(library, Set.of(NOT_SUPPORTED, NO_PERMISSION));
        calls.require("nvmlInit_v2");
        calls.require("nvmlDeviceGetCount_v2", calls.out);
        List<GpuDevice> gpus = new ArrayList<>();
        for (int index = 0, count = calls.count(); index < count; index++) {
            // A job may be allowed only some of a machine's cards.
            if (calls.query("nvmlDeviceGetHandleByIndex_v2", index, calls.out)) {
                gpus.add(new Nvml(calls, calls.result.getLong(0)));
            }
        }
        return new GpuDriver("NVML", calls.text("nvmlSystemGetNVMLVersion", calls.out, SmiCalls.TEXT_BYTES), gpus);
    }

    @Override
    public String name() {
        return calls.text("nvmlDeviceGetName", handle, calls.out, SmiCalls.TEXT_BYTES);
    }

    @Override
    public void read(GpuMetric.Group group, GpuTracks tracks) throws NativeException {
        long out = calls.out;
        switch (group) {
            case BUSY -> {
                if (calls.query("nvmlDeviceGetUtilizationRates", handle, out)) {
                    tracks.put(GpuMetric.GFX_BUSY, calls.u32(0));
                    tracks.put(GpuMetric.UMC_BUSY, calls.u32(4));
                }
            }
            case TEMP ->
                tracks.put(GpuMetric.TEMPERATURE, u32("nvmlDeviceGetTemperature", handle, TEMPERATURE_GPU, out));
            case POWER -> tracks.put(GpuMetric.POWER, milliwatts() / 1e3);
            case MEM_USAGE -> tracks.put(GpuMetric.MEMORY, usedBytes() / Counters.BYTES_PER_MB);
            case GFX_CLOCK ->
                tracks.put(GpuMetric.GFX_CLOCK, u32("nvmlDeviceGetClockInfo", handle, CLOCK_GRAPHICS, out));
            case MEM_CLOCK ->
                tracks.put(GpuMetric.MEMORY_CLOCK, u32("nvmlDeviceGetClockInfo", handle, CLOCK_MEMORY, out));
            default -> {
                // The video engines and the links are read only of AMD's cards.
            }
        }
    }

    /** From Ampere on, nvmlDeviceGetPowerUsage gives the mean of the last second. */
    private double milliwatts() throws NativeException {
        calls.result.putLong(0, FIELD_POWER_INSTANT).putInt(FIELD_STATUS, NOT_SUPPORTED);
        return hasFields
                        && calls.update("nvmlDeviceGetFieldValues", handle, 1, calls.out)
                        && calls.result.getInt(FIELD_STATUS) == 0
                ? calls.u32(FIELD_VALUE)
                : u32("nvmlDeviceGetPowerUsage", handle, calls.out);
    }

    /** The first version counts what the driver reserves for itself as used. */
    private double usedBytes() throws NativeException {
        calls.result.putInt(0, MEMORY_V2);
        if (hasMemoryV2 && calls.update("nvmlDeviceGetMemoryInfo_v2", handle, calls.out)) {
            return calls.i64(USED_V2);
        }
        return calls.query("nvmlDeviceGetMemoryInfo", handle, calls.out) ? calls.i64(USED) : Double.NaN;
    }

    private double u32(String symbol, long... arguments) throws NativeException {
        return calls.query(symbol, arguments) ? calls.u32(0) : Double.NaN;
    }
}
