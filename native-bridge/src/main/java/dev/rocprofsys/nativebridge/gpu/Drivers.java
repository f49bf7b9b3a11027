package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.nativebridge.NativeException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the machine's GPUs, and the best way to read each vendor's. */
final class Drivers {
    private interface Library {
        @Nullable
        Driver open() throws NativeException;
    }

    private final Driver amdgpu = AmdgpuFiles.open();
    private final boolean nvidia = new File("/dev/nvidiactl").exists();

    /** Answers without loading any library. */
    boolean hasGpus() {
        return nvidia || !amdgpu.gpus().isEmpty();
    }

    /** AMD's come first, so that their numbers are those of AMD's tools. */
    List<Driver> open(Losses losses) {
        List<Driver> drivers = new ArrayList<>();
        if (!amdgpu.gpus().isEmpty()) {
            // Without the compute driver, AMD's libraries fail and say so on stderr.
            drivers.add(new File("/sys/class/kfd").exists() ? openAmd(losses) : amdgpu);
        }
        if (nvidia) {
            try {
                drivers.add(Nvml.open());
            } catch (NativeException e) {
                losses.disable("counters of NVIDIA GPUs", String.valueOf(e.getMessage()));
            }
        }
        return drivers;
    }

    private Driver openAmd(Losses losses) {
        for (Library library : List.<Library>of(AmdSmi::open, RocmSmi::open)) {
            try {
                Driver driver = library.open();
                if (driver != null && !driver.gpus().isEmpty()) {
                    return driver;
                }
            } catch (NativeException e) {
                losses.disable("GPU counters that only a failed library has", String.valueOf(e.getMessage()));
            }
        }
        return amdgpu;
    }
}
