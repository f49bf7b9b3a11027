package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.event.Categories;
import java.util.List;
import java.util.Locale;

/** What a GPU's track shows, in the native tool's words. */
enum GpuMetric {
    GFX_BUSY(Categories.DEVICE_BUSY_GFX, "GFX Busy", "%"),
    UMC_BUSY(Categories.DEVICE_BUSY_UMC, "UMC Busy", "%"),
    MM_BUSY(Categories.DEVICE_BUSY_MM, "MM Busy", "%"),
    TEMPERATURE(Categories.DEVICE_TEMP, "Temperature", "deg C"),
    POWER(Categories.DEVICE_POWER, "Current Power", "watts"),
    MEMORY(Categories.DEVICE_MEMORY_USAGE, "Memory Usage", "megabytes"),
    GFX_CLOCK(Categories.AMD_SMI, "GFX Clock", "MHz"),
    MEMORY_CLOCK(Categories.AMD_SMI, "Memory Clock", "MHz"),
    VCN_ACTIVITY(Categories.DEVICE_VCN_ACTIVITY, "VCN Activity", "%"),
    JPEG_ACTIVITY(Categories.DEVICE_JPEG_ACTIVITY, "JPEG Activity", "%"),
    VCN_BUSY(Categories.DEVICE_VCN_ACTIVITY, "VCN Busy", "%"),
    JPEG_BUSY(Categories.DEVICE_JPEG_ACTIVITY, "JPEG Busy", "%"),
    XGMI_WIDTH(Categories.AMD_SMI, "XGMI Link Width", "lanes"),
    XGMI_SPEED(Categories.AMD_SMI, "XGMI Link Speed", "Gbps"),
    XGMI_READ(Categories.AMD_SMI, "XGMI Read Data", "KB"),
    XGMI_WRITTEN(Categories.AMD_SMI, "XGMI Write Data", "KB"),
    PCIE_WIDTH(Categories.AMD_SMI, "PCIe Link Width", "lanes"),
    PCIE_SPEED(Categories.AMD_SMI, "PCIe Link Speed", "MT/s"),

    // AMD's header and AMD's tools disagree on the unit of these two.
    PCIE_BANDWIDTH_SUM(Categories.AMD_SMI, "PCIe Bandwidth Acc", ""),
    PCIE_BANDWIDTH(Categories.AMD_SMI, "PCIe Bandwidth Inst", "");

    /** A word of {@code AMD_SMI_METRICS}: the metrics that are read together. */
    enum Group {
        BUSY,
        TEMP,
        POWER,
        MEM_USAGE,
        GFX_CLOCK,
        MEM_CLOCK,
        VCN_ACTIVITY,
        JPEG_ACTIVITY,
        XGMI,
        PCIE;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        boolean isNamedIn(List<String> words) {
            return words.contains(word()) || (words.contains("clock") && (this == GFX_CLOCK || this == MEM_CLOCK));
        }
    }

    final String category;
    final String label;
    final String unit;
    final double maximum;

    GpuMetric(String category, String label, String unit) {
        this.category = category;
        this.label = label;
        this.unit = unit;
        this.maximum = unit.equals("%") ? 100 : Double.POSITIVE_INFINITY;
    }
}
