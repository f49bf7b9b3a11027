package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import java.util.List;

/**
 * A parameter that is worth showing, and its offset among the function's arguments. The hook's struct also holds what
 * some pointers point to, so its offsets differ from those of rocprofiler-sdk.
 */
record HipParameter(String name, Type type, int sdkOffset, int hookOffset) {
    enum Type {
        INT,
        SIZE,
        DIM3
    }

    static List<HipParameter> of(String function) {
        return switch (function) {
            case "hipSetDevice" -> List.of(new HipParameter("deviceId", Type.INT, 0, 0));
            case "hipMalloc", "hipMallocAsync", "hipMallocManaged", "hipHostMalloc" ->
                List.of(new HipParameter("size", Type.SIZE, 8, 16));
            case "hipMemcpy", "hipMemcpyAsync" ->
                List.of(new HipParameter("sizeBytes", Type.SIZE, 16, 16), new HipParameter("kind", Type.INT, 24, 24));
            case "hipMemcpyHtoD",
                    "hipMemcpyHtoDAsync",
                    "hipMemcpyDtoH",
                    "hipMemcpyDtoHAsync",
                    "hipMemset",
                    "hipMemsetAsync" -> List.of(new HipParameter("sizeBytes", Type.SIZE, 16, 16));
            case "hipLaunchKernel" ->
                List.of(
                        new HipParameter("numBlocks", Type.DIM3, 8, 8),
                        new HipParameter("dimBlocks", Type.DIM3, 20, 20),
                        new HipParameter("sharedMemBytes", Type.SIZE, 40, 48));
            case "hipModuleLaunchKernel" ->
                List.of(
                        new HipParameter("gridDim", Type.DIM3, 8, 8),
                        new HipParameter("blockDim", Type.DIM3, 20, 20),
                        new HipParameter("sharedMemBytes", Type.INT, 32, 32));
            default -> List.of();
        };
    }

    Object valueAt(NativeRecord record, int offset) {
        return switch (type) {
            case INT -> Long.valueOf(record.intAt(offset));
            case SIZE -> Long.valueOf(record.longAt(offset));
            case DIM3 -> Name.uninterned(record.dim3At(offset));
        };
    }
}
