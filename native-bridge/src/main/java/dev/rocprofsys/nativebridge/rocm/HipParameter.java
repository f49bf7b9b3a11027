package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.List;

/** A parameter that is worth showing, and its place in hip_api_data_t, which is the same in every checked version. */
record HipParameter(String name, Type type, int offset) {
    enum Type {
        INT,
        SIZE,
        DIM3
    }

    static List<HipParameter> of(String function) {
        return switch (function) {
            case "hipSetDevice" -> List.of(new HipParameter("deviceId", Type.INT, 16));
            case "hipMalloc", "hipMallocAsync", "hipMallocManaged", "hipHostMalloc" ->
                List.of(new HipParameter("size", Type.SIZE, 32));
            case "hipMemcpy", "hipMemcpyAsync" ->
                List.of(new HipParameter("sizeBytes", Type.SIZE, 32), new HipParameter("kind", Type.INT, 40));
            case "hipMemcpyHtoD",
                    "hipMemcpyHtoDAsync",
                    "hipMemcpyDtoH",
                    "hipMemcpyDtoHAsync",
                    "hipMemset",
                    "hipMemsetAsync" -> List.of(new HipParameter("sizeBytes", Type.SIZE, 32));
            case "hipLaunchKernel" ->
                List.of(
                        new HipParameter("numBlocks", Type.DIM3, 24),
                        new HipParameter("dimBlocks", Type.DIM3, 36),
                        new HipParameter("sharedMemBytes", Type.SIZE, 64));
            case "hipModuleLaunchKernel" ->
                List.of(
                        new HipParameter("gridDim", Type.DIM3, 24),
                        new HipParameter("blockDim", Type.DIM3, 36),
                        new HipParameter("sharedMemBytes", Type.INT, 48));
            default -> List.of();
        };
    }

    void addTo(Recorder recorder, Name key, long data) {
        long at = data + offset;
        switch (type) {
            case INT -> recorder.arg(key, RawMemory.intAt(at));
            case SIZE -> recorder.arg(key, RawMemory.longAt(at));
            case DIM3 -> recorder.arg(key, unsignedAt(at) + "x" + unsignedAt(at + 4) + "x" + unsignedAt(at + 8));
        }
    }

    private static long unsignedAt(long address) {
        return Integer.toUnsignedLong(RawMemory.intAt(address));
    }
}
