package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.nativebridge.NativeException;

/** One device, as some library or driver shows it. */
interface Gpu {
    /** More than any machine has. */
    int MAX_COUNT = 1024;

    /** The product's name, or an empty one. */
    String name();

    /** Comes before the reads of each sample, which may share a call. */
    default void beginSample() {}

    /** Records what the card has of a group. Only other failures throw. */
    void read(Metric.Group group, Tracks tracks) throws NativeException;
}
