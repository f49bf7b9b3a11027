package dev.rocprofsys.nativebridge.runtime;

import com.sun.jna.Callback;
import com.sun.jna.CallbackThreadInitializer;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The C library and the dynamic linker. Pointers are longs, since JNA is bundled for 64-bit systems only. */
public final class Libc {
    public static final int RTLD_LAZY = 1;
    public static final int RTLD_NOLOAD = 4;
    public static final int RTLD_GLOBAL = 0x100;

    private static final NativeLibrary PROCESS = NativeLibrary.getProcess();

    /** JNA frees a callback's code once the callback is unreachable. */
    private static final List<Callback> CALLBACKS = new CopyOnWriteArrayList<>();

    static {
        Native.register(Libc.class, PROCESS);
    }

    private Libc() {}

    /**
     * Returns a function pointer that stays valid for good. A native thread that calls it joins the JVM as a daemon of
     * that name, and stays: attaching it for each call would cost a hundred times the call.
     */
    public static long functionPointer(Callback callback, String threadName) {
        CALLBACKS.add(callback);
        Native.setCallbackThreadInitializer(callback, new CallbackThreadInitializer(true, false, threadName));
        // JNA boxes a callback's arguments unless it was first passed to a registered method. This one returns it.
        return labs(callback);
    }

    /** A function that may stand in for any that returns nothing, and that works after the JVM has gone. */
    public static long idleFunction() {
        return Pointer.nativeValue(PROCESS.getFunction("getpid"));
    }

    /** Tells whether the process has loaded that library, and if so keeps it from being unloaded. */
    public static boolean pinIfLoaded(String library) {
        return dlopen(library, RTLD_LAZY | RTLD_NOLOAD) != 0;
    }

    /** The path of the library that holds an address, or an empty one. */
    public static String libraryAt(long address) {
        long[] info = new long[4];
        return dladdr(address, info) == 0 ? "" : RawMemory.textAt(info[0], "");
    }

    /** The exported function that holds an address, or else its library's name and its offset there. */
    public static String symbolAt(long address) {
        long[] info = new long[4];
        if (dladdr(address, info) == 0) {
            return "0x" + Long.toHexString(address);
        }
        String path = RawMemory.textAt(info[0], "");
        return RawMemory.textAt(
                info[2], path.substring(path.lastIndexOf('/') + 1) + "+0x" + Long.toHexString(address - info[1]));
    }

    public static native long dlopen(String path, int flags);

    public static native long dlsym(long library, String symbol);

    public static native int dlclose(long library);

    public static native int clock_gettime(int clock, long[] secondsAndNanos);

    public static native int memfd_create(String name, int flags);

    public static native long write(int descriptor, byte[] bytes, long count);

    /** Fills in the library's path and base, and the symbol's name and address. */
    private static native int dladdr(long address, long[] info);

    private static native long labs(Callback callback);
}
