package dev.rocprofsys.nativebridge.runtime;

import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;

/** Memory from the kernel. It is never unmapped, since native code may use it until the process ends. */
public final class Pages {
    private static final int PROT_READ_WRITE = 3;
    private static final int PROT_READ_EXEC = 5;
    private static final int MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x4022;
    private static final long MAP_FAILED = -1;
    private static final int MADV_DONTNEED = 4;

    private Pages() {}

    /** The pages read as zeros, and take no memory until they are written. */
    public static long map(long bytes) throws NativeException {
        long address = Libc.mmap(0, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS_NORESERVE, -1, 0);
        if (address == MAP_FAILED) {
            throw new NativeException("cannot map " + bytes + " bytes of memory");
        }
        return address;
    }

    /** Linux brings the instruction cache up to date when a page first becomes executable. */
    public static long ofCode(byte[] code) throws NativeException {
        long address = map(code.length);
        new Pointer(address).write(0, code, 0, code.length);
        if (Libc.mprotect(address, code.length, PROT_READ_EXEC) != 0) {
            throw new NativeException("this process may not make memory executable");
        }
        return address;
    }

    /** Makes whole pages read as zeros again, and gives their memory back unless the process has locked it. */
    public static void clear(long address, long bytes) {
        if (Libc.madvise(address, bytes, MADV_DONTNEED) != 0) {
            new Pointer(address).clear(bytes);
        }
    }
}
