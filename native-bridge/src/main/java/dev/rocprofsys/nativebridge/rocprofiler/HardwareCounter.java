package dev.rocprofsys.nativebridge.rocprofiler;

import com.sun.jna.Callback;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A counter that one GPU has, which {@code ROCM_EVENTS} and {@code GPU_PERF_COUNTERS} can name. */
public record HardwareCounter(int gpu, long id, String name, String description) {
    private static final int INFO_VERSION_0 = 1;

    // The words of rocprofiler_counter_info_v0_t, and room for more than it has.
    private static final int NAME = 1;
    private static final int DESCRIPTION = 2;
    private static final int INFO_WORDS = 64;

    /** rocprofiler_available_counters_cb_t, which the SDK calls at once and on our own thread. */
    public interface Visitor extends Callback {
        int invoke(long agent, long counters, long count, long data);
    }

    /** Those of all GPUs. There are none if rocprofiler-sdk is not installed. */
    public static List<HardwareCounter> findAll() throws NativeException {
        Sdk sdk = Sdk.find();
        List<HardwareCounter> counters = new ArrayList<>();
        if (sdk != null) {
            for (GpuAgent gpu : GpuAgent.all(sdk)) {
                counters.addAll(of(sdk, gpu));
            }
        }
        return counters;
    }

    /** A GPU whose architecture the SDK does not know, such as one inside a CPU, has none. */
    static List<HardwareCounter> of(Sdk sdk, GpuAgent gpu) throws NativeException {
        List<Long> ids = new ArrayList<>();
        Visitor visitor = (agent, counters, count, data) -> {
            LongStream.range(0, count).forEach(i -> ids.add(RawMemory.longAt(counters + i * Long.BYTES)));
            return Sdk.SUCCESS;
        };
        sdk.call("iterate_agent_supported_counters", gpu.id(), visitor, null);
        List<HardwareCounter> counters = new ArrayList<>();
        for (long id : ids) {
            long[] info = infoOf(sdk, id);
            counters.add(new HardwareCounter(
                    gpu.index(), id, RawMemory.textAt(info[NAME], ""), RawMemory.textAt(info[DESCRIPTION], "")));
        }
        return counters;
    }

    static String nameOf(Sdk sdk, long id) throws NativeException {
        return RawMemory.textAt(infoOf(sdk, id)[NAME], "counter " + id);
    }

    private static long[] infoOf(Sdk sdk, long id) throws NativeException {
        long[] info = new long[INFO_WORDS];
        sdk.require("query_counter_info", id, INFO_VERSION_0, info);
        return info;
    }
}
