package dev.rocprofsys.agent.internals;

import dev.rocprofsys.core.output.ProcFiles;
import jdk.internal.misc.Unsafe;

/**
 * The kernel's id of the calling platform thread, from HotSpot's own record of it. Asking {@code /proc} makes the kernel
 * build and later tear down a folder for the thread, which doubles the cost of a short one. The record is trusted once
 * it has agreed with {@code /proc}.
 */
public final class OsThreads {
    private static final Unsafe MEMORY = Unsafe.getUnsafe();
    private static final long UNKNOWN = -1;

    private static final long NATIVE_THREAD = MEMORY.objectFieldOffset(Thread.class, "eetop");
    private static final long OS_THREAD = offsetOf("_osthread", "Thread", "JavaThread");
    private static final long ID = offsetOf("_thread_id", "OSThread");
    private static final boolean AS_EXPECTED = OS_THREAD != UNKNOWN && ID != UNKNOWN && read() == ProcFiles.tid();

    private OsThreads() {}

    /** 0 where the kernel does not tell. */
    public static long currentTid() {
        return AS_EXPECTED ? read() : ProcFiles.tid();
    }

    private static long read() {
        long thread = MEMORY.getLong(JdkThreads.currentCarrier(), NATIVE_THREAD);
        long osThread = thread == 0 ? 0 : MEMORY.getAddress(thread + OS_THREAD);
        return osThread == 0 ? 0 : MEMORY.getInt(osThread + ID);
    }

    /** The field has moved between these types. */
    private static long offsetOf(String field, String... types) {
        for (String type : types) {
            try {
                return new VmStructs().offsetOf(type, field);
            } catch (UnsupportedOperationException | LinkageError absent) {
                // The next type may have it.
            }
        }
        return UNKNOWN;
    }
}
