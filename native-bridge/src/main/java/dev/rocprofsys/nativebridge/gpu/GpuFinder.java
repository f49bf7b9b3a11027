package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.nativebridge.NativeException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the machine's GPUs, and the best way to read each vendor's. */
final class GpuFinder {
    private interface SmiLibrary {
        @Nullable
        GpuDriver open() throws NativeException;
    }

    private final GpuDriver amdgpu = AmdgpuFiles.open();
    private final boolean nvidia = new File("/dev/nvidiactl").exists();

    /** Answers without loading any library. */
    boolean hasGpus() {
        return nvidia || !amdgpu.gpus().isEmpty();
    }

    /** AMD's come first, so that their numbers are those of AMD's tools. */
    List<FoundGpu> open(Losses losses) {
        List<FoundGpu> found = new ArrayList<>();
        if (!amdgpu.gpus().isEmpty()) {
            // Without the compute driver, AMD's libraries fail and say so on stderr.
            GpuDriver driver = new File("/sys/class/kfd").exists() ? openAmd(losses) : amdgpu;
            VisibleDevices visible = VisibleDevices.ofThisProcess();
            for (GpuDevice gpu : driver.gpus()) {
                long address = gpu.pciAddress();
                found.add(new FoundGpu(found.size(), driver, gpu, filesOf(gpu, address), visible.include(address)));
            }
        }
        if (nvidia) {
            try {
                GpuDriver driver = Nvml.open();
                driver.gpus().forEach(gpu -> found.add(new FoundGpu(found.size(), driver, gpu, null, true)));
            } catch (NativeException e) {
                losses.disable("counters of NVIDIA GPUs", String.valueOf(e.getMessage()));
            }
        }
        return found;
    }

    /** The files describe a whole card, so a later partition of a card has none. */
    private @Nullable GpuDevice filesOf(GpuDevice gpu, long address) {
        for (GpuDevice card : amdgpu.gpus()) {
            if (!card.equals(gpu) && address != GpuDevice.UNKNOWN_ADDRESS && card.pciAddress() == address) {
                return card;
            }
        }
        return null;
    }

    private GpuDriver openAmd(Losses losses) {
        for (SmiLibrary library : List.<SmiLibrary>of(AmdSmi::open, RocmSmi::open)) {
            try {
                GpuDriver driver = library.open();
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
