package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Losses;
import java.util.ArrayList;
import java.util.List;

/** A GPU of this machine, with its number in {@code SAMPLING_GPUS} and the library that would read it. */
public record GpuInfo(int index, String name, String library, String version) {
    public static List<GpuInfo> findAll(Losses losses) {
        List<GpuInfo> gpus = new ArrayList<>();
        for (Driver driver : new Drivers().open(losses)) {
            for (Gpu gpu : driver.gpus()) {
                gpus.add(new GpuInfo(gpus.size(), gpu.name(), driver.name(), driver.version()));
            }
        }
        return gpus;
    }
}
