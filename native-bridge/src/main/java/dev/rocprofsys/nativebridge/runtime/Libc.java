package dev.rocprofsys.nativebridge.runtime;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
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

    /** Returns a function pointer that stays valid for good. Only a thread of ours may be made to call it. */
    public static long functionPointer(Callback callback) {
        CALLBACKS.add(callback);
        return Pointer.nativeValue(CallbackReference.getFunctionPointer(callback));
    }

    public static long addressOf(String function) {
        return Pointer.nativeValue(PROCESS.getFunction(function));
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

    public static native int pthread_key_create(int[] key, long destructor);

    /** The caller must pass the copy to {@link Native#free}, or keep it for good. */
    public static native long strdup(String text);

    static native long mmap(long address, long bytes, int protection, int flags, int descriptor, long offset);

    static native int mprotect(long address, long bytes, int protection);

    static native int madvise(long address, long bytes, int advice);

    /** Fills in the library's path and base, and the symbol's name and address. */
    private static native int dladdr(long address, long[] info);
}
