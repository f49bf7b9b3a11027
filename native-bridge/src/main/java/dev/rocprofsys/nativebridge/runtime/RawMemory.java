package dev.rocprofsys.nativebridge.runtime;

import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** Native memory by address, without an object for each pointer. */
public final class RawMemory {
    private static final Pointer ORIGIN = new Pointer(0);

    private RawMemory() {}

    /** The caller must pass the result to {@link Native#free}, or keep it for good. */
    public static long copyOf(long... words) {
        long address = Native.malloc((long) words.length * Long.BYTES);
        if (address == 0) {
            throw new OutOfMemoryError("malloc");
        }
        ORIGIN.write(address, words, 0, words.length);
        return address;
    }

    public static int intAt(long address) {
        return ORIGIN.getInt(address);
    }

    public static long longAt(long address) {
        return ORIGIN.getLong(address);
    }

    /** A null pointer or an empty string reads as {@code fallback}. */
    public static String textAt(long address, String fallback) {
        String text = address == 0 ? "" : ORIGIN.getString(address, "UTF-8");
        return text.isEmpty() ? fallback : text;
    }
}
