package dev.rocprofsys.nativebridge.rocprofiler;

import com.sun.jna.Callback;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A GPU as the SDK knows it.
 *
 * @param index its number among the GPUs, in the order of the driver's nodes
 */
record GpuAgent(long id, int index) {
    private static final int INFO_VERSION_0 = 1;
    private static final int TYPE_GPU = 2;

    // rocprofiler_agent_v0_t, which grows at its end.
    private static final int SIZE = 0;
    private static final int ID = 8;
    private static final int TYPE = 16;
    private static final int LOGICAL_NODE_TYPE_ID = 288;
    private static final long NEEDED_BYTES = LOGICAL_NODE_TYPE_ID + Integer.BYTES;

    /** rocprofiler_query_available_agents_cb_t, which the SDK calls at once and on our own thread. */
    public interface Visitor extends Callback {
        int invoke(int version, long agents, long count, long data);
    }

    static List<GpuAgent> all(Sdk sdk) throws NativeException {
        List<Long> addresses = new ArrayList<>();
        Visitor visitor = (version, agents, count, data) -> {
            LongStream.range(0, count).forEach(i -> addresses.add(RawMemory.longAt(agents + i * Long.BYTES)));
            return Sdk.SUCCESS;
        };
        sdk.require("query_available_agents", INFO_VERSION_0, visitor, NEEDED_BYTES, null);
        List<GpuAgent> gpus = new ArrayList<>();
        for (long agent : addresses) {
            if (RawMemory.longAt(agent + SIZE) < NEEDED_BYTES) {
                throw new NativeException("it describes a device in only " + RawMemory.longAt(agent + SIZE) + " bytes");
            }
            if (RawMemory.intAt(agent + TYPE) == TYPE_GPU) {
                gpus.add(new GpuAgent(RawMemory.longAt(agent + ID), RawMemory.intAt(agent + LOGICAL_NODE_TYPE_ID)));
            }
        }
        return gpus;
    }
}
