package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Losses;
import java.util.List;

/** A GPU of this machine, with its number in {@code SAMPLING_GPUS} and the library that would read it. */
public record GpuInfo(int index, String name, String library, String version) {
    public static List<GpuInfo> findAll(Losses losses) {
        return new GpuFinder().open(losses).stream().map(FoundGpu::info).toList();
    }
}
