package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.KernelFile;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A GPU as the amdgpu driver shows it in sysfs. It needs no library. */
final class AmdgpuFiles implements Gpu {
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
    static Driver open() {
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
        List<Gpu> gpus = new ArrayList<>();
        if (!devices.isEmpty()) {
            devices.sort(Comparator.comparing(File::getName));
            devices.forEach(device -> gpus.add(new AmdgpuFiles(device)));
        }
        // A driver that came with the kernel has no version of its own.
        String version = file.read("/sys/module/amdgpu/version").text().strip();
        return new Driver("amdgpu sysfs", version.isEmpty() ? System.getProperty("os.version") : version, gpus);
    }

    @Override
    public String name() {
        return file.read(device + "/product_name").text().strip();
    }

    @Override
    public void read(Metric.Group group, Tracks tracks) {
        switch (group) {
            case BUSY -> {
                tracks.put(Metric.GFX_BUSY, number(gfxBusy));
                tracks.put(Metric.UMC_BUSY, number(memoryBusy));
            }
            case TEMP -> tracks.put(Metric.TEMPERATURE, number(temperature) / 1e3);
            case POWER -> tracks.put(Metric.POWER, number(power) / 1e6);
            case MEM_USAGE -> tracks.put(Metric.MEMORY, number(memoryUsed) / Counters.BYTES_PER_MB);
            case CLOCK -> {
                tracks.put(Metric.GFX_CLOCK, currentLevel("pp_dpm_sclk"));
                tracks.put(Metric.MEMORY_CLOCK, currentLevel("pp_dpm_mclk"));
            }
            case VCN_ACTIVITY, JPEG_ACTIVITY -> {
                // They are only in a binary table, whose many formats are the libraries' business.
            }
        }
    }

    private double number(@Nullable String path) {
        return path == null ? Double.NaN : file.read(path).number();
    }

    /** The file has a line for each level, and stars the current one: {@code 1: 1700Mhz *}. */
    private double currentLevel(String name) {
        String levels = file.read(device + "/" + name).text();
        int star = levels.indexOf('*');
        return star < 0 ? Double.NaN : file.numberAt(levels.lastIndexOf(':', star) + 1);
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
