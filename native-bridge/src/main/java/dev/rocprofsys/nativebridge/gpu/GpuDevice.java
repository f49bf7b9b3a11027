package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.nativebridge.NativeException;

/** One device, as some library or driver shows it. */
interface GpuDevice {
    /** More than any machine has. */
    int MAX_COUNT = 1024;

    long UNKNOWN_ADDRESS = -1;

    /** The product's name, or an empty one. */
    String name();

    /** In AMD's form: the domain from bit 32, a partition from bit 28, and bus, device and function in the lowest 16. */
    default long pciAddress() {
        return UNKNOWN_ADDRESS;
    }

    /** Comes before the reads of each sample, which may share a call. */
    default void beginSample() {}

    /** Records what the card has of a group. Only other failures throw. */
    void read(GpuMetric.Group group, GpuTracks tracks) throws NativeException;
}
