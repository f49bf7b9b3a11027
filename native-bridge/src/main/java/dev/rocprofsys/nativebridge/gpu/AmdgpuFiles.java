package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.KernelFile;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A GPU as the amdgpu driver shows it in sysfs. It needs no library. */
final class AmdgpuFiles implements GpuDevice {
    private static final String AMD = "0x1002";

    private final KernelFile file = new KernelFile();
    private final File device;
    private final @Nullable String gfxBusy;
    private final @Nullable String memoryBusy;
    private final @Nullable String memoryUsed;
    private final @Nullable String temperature;
    private final @Nullable String power;

    private AmdgpuFiles(File device) {
        this.device = device;
        this.gfxBusy = firstThatExists(device, "gpu_busy_percent");
        this.memoryBusy = firstThatExists(device, "mem_busy_percent");
        this.memoryUsed = firstThatExists(device, "mem_info_vram_used");
        File sensors = children(new File(device, "hwmon")).stream().findFirst().orElse(device);
        // The driver always gives the junction the number 2, and the edge 1.
        this.temperature = firstThatExists(sensors, "temp2_input", "temp1_input");
        this.power = firstThatExists(sensors, "power1_input", "power1_average");
    }

    /** The cards are in the order of their PCI addresses, as in AMD's libraries. */
    static GpuDriver open() {
        KernelFile file = new KernelFile();
        List<File> devices = new ArrayList<>();
        for (File entry : children(new File("/sys/class/drm"))) {
            File device = new File(entry, "device");
            // The radeon driver's cards have the same vendor, but none of the files.
            if (entry.getName().startsWith("card")
                    && new File(device, "mem_info_vram_total").exists()
                    && file.read(device + "/vendor").text().startsWith(AMD)) {
                devices.add(resolve(device));
            }
        }
        List<GpuDevice> gpus = new ArrayList<>();
        if (!devices.isEmpty()) {
            devices.sort(Comparator.comparing(File::getName));
            devices.forEach(device -> gpus.add(new AmdgpuFiles(device)));
        }
        // A driver that came with the kernel has no version of its own.
        String version = file.read("/sys/module/amdgpu/version").text().strip();
        return new GpuDriver("amdgpu sysfs", version.isEmpty() ? System.getProperty("os.version") : version, gpus);
    }

    @Override
    public String name() {
        return file.read(device + "/product_name").text().strip();
    }

    /** The device's folder is named for its address, as in {@code 0000:03:00.0}. */
    @Override
    public long pciAddress() {
        if (!device.getName().matches("\\p{XDigit}{4,8}(:\\p{XDigit}{2}){2}\\.\\d")) {
            return UNKNOWN_ADDRESS;
        }
        long[] parts = Stream.of(device.getName().split("[:.]"))
                .mapToLong(part -> Long.parseLong(part, 16))
                .toArray();
        return parts[0] << 32 | parts[1] << 8 | parts[2] << 3 | parts[3];
    }

    /** Reads only what the sample lacks, since a library may have come first. */
    @Override
    public void read(GpuMetric.Group group, GpuTracks tracks) {
        switch (group) {
            case BUSY -> {
                putNumber(GpuMetric.GFX_BUSY, gfxBusy, 1, tracks);
                putNumber(GpuMetric.UMC_BUSY, memoryBusy, 1, tracks);
            }
            case TEMP -> putNumber(GpuMetric.TEMPERATURE, temperature, 1e3, tracks);
            case POWER -> putNumber(GpuMetric.POWER, power, 1e6, tracks);
            case MEM_USAGE -> putNumber(GpuMetric.MEMORY, memoryUsed, Counters.BYTES_PER_MB, tracks);
            case GFX_CLOCK -> putCurrentLevel(GpuMetric.GFX_CLOCK, "pp_dpm_sclk", tracks);
            case MEM_CLOCK -> putCurrentLevel(GpuMetric.MEMORY_CLOCK, "pp_dpm_mclk", tracks);
            case PCIE -> {
                putNumber(GpuMetric.PCIE_WIDTH, device + "/current_link_width", 1, tracks);
                putLinkSpeed(tracks);
            }
            default -> {
                // The rest is only in a binary table, whose many formats are the libraries' business.
            }
        }
    }

    private void putNumber(GpuMetric metric, @Nullable String path, double divisor, GpuTracks tracks) {
        if (path != null && tracks.lacks(metric)) {
            tracks.put(metric, file.read(path).number() / divisor);
        }
    }

    /** The file has a line for each level, and stars the current one: {@code 1: 1700Mhz *}. */
    private void putCurrentLevel(GpuMetric metric, String name, GpuTracks tracks) {
        String levels = tracks.lacks(metric) ? file.read(device + "/" + name).text() : "";
        int star = levels.indexOf('*');
        if (star >= 0) {
            tracks.put(metric, file.numberAt(levels.lastIndexOf(':', star) + 1));
        }
    }

    /** The file reads as {@code 2.5 GT/s PCIe}, with one decimal. */
    private void putLinkSpeed(GpuTracks tracks) {
        if (tracks.lacks(GpuMetric.PCIE_SPEED)) {
            double whole = file.read(device + "/current_link_speed").number();
            tracks.put(GpuMetric.PCIE_SPEED, whole * 1000 + file.numberAfter(".") * 100);
        }
    }

    private static @Nullable String firstThatExists(File folder, String... names) {
        for (String name : names) {
            File candidate = new File(folder, name);
            if (candidate.exists()) {
                return candidate.getPath();
            }
        }
        return null;
    }

    private static List<File> children(File folder) {
        return List.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
    }

    private static File resolve(File link) {
        try {
            return link.getCanonicalFile();
        } catch (IOException e) {
            return link;
        }
    }
}
