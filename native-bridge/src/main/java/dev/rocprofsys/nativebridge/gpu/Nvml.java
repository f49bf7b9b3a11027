package dev.rocprofsys.nativebridge.gpu;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An NVIDIA card. Constants and offsets are those of {@code nvml.h}, whose structs never change under one name. */
final class Nvml implements Gpu {
    private static final int NOT_SUPPORTED = 3;
    private static final int NO_PERMISSION = 4;
    private static final int TEMPERATURE_GPU = 0;
    private static final int CLOCK_GRAPHICS = 0;
    private static final int CLOCK_MEMORY = 2;
    private static final int USED_MEMORY_OFFSET = 16;

    private final Calls calls;
    private final Pointer handle;

    private Nvml(Calls calls, Pointer handle) {
        this.calls = calls;
        this.handle = handle;
    }

    static Driver open() throws NativeException {
        Calls calls = new Calls(SharedLibrary.open(List.of("libnvidia-ml.so.1")), Set.of(NOT_SUPPORTED, NO_PERMISSION));
        calls.require("nvmlInit_v2");
        calls.require("nvmlDeviceGetCount_v2", calls.out);
        List<Gpu> gpus = new ArrayList<>();
        for (int index = 0, count = calls.count(0); index < count; index++) {
            // A job may be allowed only some of a machine's cards.
            if (calls.query("nvmlDeviceGetHandleByIndex_v2", index, calls.out)) {
                gpus.add(new Nvml(calls, calls.out.getPointer(0)));
            }
        }
        return new Driver("NVML", calls.text("nvmlSystemGetNVMLVersion", calls.out, Calls.TEXT_BYTES), gpus);
    }

    @Override
    public String name() {
        return calls.text("nvmlDeviceGetName", handle, calls.out, Calls.TEXT_BYTES);
    }

    @Override
    public void read(Metric.Group group, Tracks tracks) throws NativeException {
        Memory out = calls.out;
        switch (group) {
            case BUSY -> {
                if (calls.query("nvmlDeviceGetUtilizationRates", handle, out)) {
                    tracks.put(Metric.GFX_BUSY, calls.u32(0));
                    tracks.put(Metric.UMC_BUSY, calls.u32(4));
                }
            }
            case TEMP -> tracks.put(Metric.TEMPERATURE, u32("nvmlDeviceGetTemperature", handle, TEMPERATURE_GPU, out));
            case POWER -> tracks.put(Metric.POWER, u32("nvmlDeviceGetPowerUsage", handle, out) / 1e3);
            case MEM_USAGE -> {
                if (calls.query("nvmlDeviceGetMemoryInfo", handle, out)) {
                    tracks.put(Metric.MEMORY, calls.i64(USED_MEMORY_OFFSET) / Counters.BYTES_PER_MB);
                }
            }
            case CLOCK -> {
                tracks.put(Metric.GFX_CLOCK, u32("nvmlDeviceGetClockInfo", handle, CLOCK_GRAPHICS, out));
                tracks.put(Metric.MEMORY_CLOCK, u32("nvmlDeviceGetClockInfo", handle, CLOCK_MEMORY, out));
            }
            case VCN_ACTIVITY, JPEG_ACTIVITY -> {
                // Those engines are AMD's.
            }
        }
    }

    private double u32(String symbol, Object... arguments) throws NativeException {
        return calls.query(symbol, arguments) ? calls.u32(0) : Double.NaN;
    }
}
