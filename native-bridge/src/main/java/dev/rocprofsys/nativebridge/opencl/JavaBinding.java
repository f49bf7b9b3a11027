package dev.rocprofsys.nativebridge.opencl;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How a Java library spells OpenCL's calls and values. Its classes are the application's, so we reach them by name. */
interface JavaBinding {
    static JavaBinding of(Class<?> owner) throws ReflectiveOperationException {
        return owner.getName().startsWith("org.jocl.") ? new Jocl(owner) : new Lwjgl(owner);
    }

    /** Returns null for a method that is not traced, or that only calls one that is. */
    @Nullable
    ClSignature signatureOf(String method, String descriptor);

    /** The native handle of a queue or a kernel. */
    long handleOf(Object value) throws ReflectiveOperationException;

    /** Reads an array of size_t. */
    long[] sizesIn(Object array, int count) throws ReflectiveOperationException;

    /** Makes an argument, of the same type as {@code absent}, in which a call can return its event. */
    Object newEventHolder(@Nullable Object absent) throws ReflectiveOperationException;

    long eventIn(Object holder) throws ReflectiveOperationException;

    /** Returns a copy of a queue's property list that also asks for profiling. */
    Object profilingProperties(@Nullable Object list) throws ReflectiveOperationException;

    /** Frees an argument that this binding made. */
    default void dispose(Object argument) {}

    /** Takes keys and values up to a key of 0, and returns them so, with the profiling bit set. */
    static long[] withProfiling(long[] list) {
        int end = 0;
        while (end + 1 < list.length && list[end] != 0) {
            end += 2;
        }
        long[] copy = Arrays.copyOf(Arrays.copyOf(list, end), end + 3);
        int key = 0;
        while (key < end && copy[key] != Cl.QUEUE_PROPERTIES) {
            key += 2;
        }
        copy[key] = Cl.QUEUE_PROPERTIES;
        copy[key + 1] |= Cl.QUEUE_PROFILING_ENABLE;
        return copy;
    }
}
