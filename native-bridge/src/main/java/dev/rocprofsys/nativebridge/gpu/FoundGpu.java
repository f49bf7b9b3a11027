package dev.rocprofsys.nativebridge.gpu;

import org.jspecify.annotations.Nullable;

/**
 * A GPU of this machine.
 *
 * @param index its number in {@code SAMPLING_GPUS}
 * @param files the same card in sysfs, for what its library lacks
 * @param visible whether the program's environment lets it use the GPU
 */
record FoundGpu(
        int index,
        GpuDriver driver,
        GpuDevice gpu,
        @Nullable GpuDevice files,
        boolean visible) {
    GpuInfo info() {
        String name = gpu.name();
        return new GpuInfo(
                index, name.isEmpty() && files != null ? files.name() : name, driver.name(), driver.version());
    }
}
