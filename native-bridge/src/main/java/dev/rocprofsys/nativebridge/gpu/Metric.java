package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.event.Categories;

/** What a GPU's track shows, in the native tool's words. */
enum Metric {
    GFX_BUSY(Categories.DEVICE_BUSY_GFX, "GFX Busy", "%"),
    UMC_BUSY(Categories.DEVICE_BUSY_UMC, "UMC Busy", "%"),
    MM_BUSY(Categories.DEVICE_BUSY_MM, "MM Busy", "%"),
    TEMPERATURE(Categories.DEVICE_TEMP, "Temperature", "deg C"),
    POWER(Categories.DEVICE_POWER, "Current Power", "watts"),
    MEMORY(Categories.DEVICE_MEMORY_USAGE, "Memory Usage", "megabytes"),
    GFX_CLOCK(Categories.AMD_SMI, "GFX Clock", "MHz"),
    MEMORY_CLOCK(Categories.AMD_SMI, "Memory Clock", "MHz"),
    VCN_ACTIVITY(Categories.DEVICE_VCN_ACTIVITY, "VCN Activity", "%"),
    JPEG_ACTIVITY(Categories.DEVICE_JPEG_ACTIVITY, "JPEG Activity", "%");

    /** A word of {@code AMD_SMI_METRICS}: the metrics that are read together. */
    enum Group {
        BUSY,
        TEMP,
        POWER,
        MEM_USAGE,
        CLOCK,
        VCN_ACTIVITY,
        JPEG_ACTIVITY
    }

    final String category;
    final String label;
    final String unit;

    Metric(String category, String label, String unit) {
        this.category = category;
        this.label = label;
        this.unit = unit;
    }
}
