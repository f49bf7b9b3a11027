package dev.rocprofsys.nativebridge.perf;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.List;
import java.util.Map;

/** The system calls behind a counter. For one thread's use. */
final class PerfCalls {
    static final int EPERM = 1;
    static final int ENOENT = 2;
    static final int ESRCH = 3;
    static final int EACCES = 13;
    static final int ENODEV = 19;
    static final int EINVAL = 22;
    static final int EOPNOTSUPP = 95;

    // Bits of the flags in perf_event_attr.
    static final long INHERIT = 1L << 1;
    static final long USER_MODE_ONLY = 1L << 5 | 1L << 6;
    static final long NOT_IN_CHILD_PROCESSES = 1L << 35;

    /** The kernel takes turns when it has too few registers, so a count may cover only part of the time enabled. */
    record Reading(long count, long enabledNanos, long runningNanos) {
        static final Reading ZERO = new Reading(0, 0, 0);
    }

    /** All of these are little-endian, as the bits above assume. */
    private static final Map<String, Long> PERF_EVENT_OPEN =
            Map.of("amd64", 298L, "aarch64", 241L, "riscv64", 241L, "ppc64le", 319L);

    /** The first version of perf_event_attr, which every kernel takes. */
    private static final int ATTR_BYTES = 64;

    private static final long READ_WITH_BOTH_TIMES = 3;
    private static final long READING_BYTES = 3 * Long.BYTES;
    private static final long ANY_CPU = -1;
    private static final long NO_GROUP = -1;
    private static final long CLOSE_ON_EXEC = 8;

    private final long number;
    private final Function syscall;
    private final Function read;
    private final Function close;
    private final Function strerror;
    private final Memory memory;

    PerfCalls() throws NativeException {
        Long known = PERF_EVENT_OPEN.get(System.getProperty("os.arch"));
        if (known == null || !System.getProperty("os.name").equals("Linux")) {
            throw new NativeException("they need Linux on x86-64, AArch64, RISC-V or POWER");
        }
        SharedLibrary libc = SharedLibrary.open(List.of("libc.so.6"));
        number = known;
        syscall = libc.function("syscall");
        read = libc.function("read");
        close = libc.function("close");
        strerror = libc.function("strerror");
        memory = new Memory(ATTR_BYTES);
    }

    /** Starts counting in one thread. Returns a file descriptor, or the error's number negated. */
    int open(PerfEvent event, long tid, long flags) {
        memory.clear();
        memory.setInt(0, event.type());
        memory.setInt(4, ATTR_BYTES);
        memory.setLong(8, event.config());
        memory.setLong(32, READ_WITH_BOTH_TIMES);
        memory.setLong(40, flags);
        long descriptor = syscall.invokeLong(new Object[] {number, memory, tid, ANY_CPU, NO_GROUP, CLOSE_ON_EXEC});
        return descriptor >= 0 ? (int) descriptor : -Native.getLastError();
    }

    /** Includes the threads that have inherited the counter, whether they are alive or dead. */
    Reading read(int descriptor) throws NativeException {
        if (read.invokeLong(new Object[] {descriptor, memory, READING_BYTES}) != READING_BYTES) {
            throw new NativeException("cannot read it: " + describe(Native.getLastError()));
        }
        return new Reading(memory.getLong(0), memory.getLong(8), memory.getLong(16));
    }

    void close(int descriptor) {
        close.invokeInt(new Object[] {descriptor});
    }

    String describe(int error) {
        return strerror.invokeString(new Object[] {error}, false);
    }
}
