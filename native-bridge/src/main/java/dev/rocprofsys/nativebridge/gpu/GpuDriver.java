package dev.rocprofsys.nativebridge.gpu;

import java.util.List;

/** A library, or the kernel's files, and the devices that it shows. */
record GpuDriver(String name, String version, List<GpuDevice> gpus) {}
