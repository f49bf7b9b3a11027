package dev.rocprofsys.nativebridge.opencl;

import com.sun.jna.Native;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.Libc;
import java.util.List;

/** The calls and constants of CL/cl.h that tracing needs. Handles are longs, and must be valid. */
final class Cl {
    static final int SUCCESS = 0;
    static final int COMPLETE = 0;
    static final long QUEUE_PROFILING_ENABLE = 1 << 1;
    static final long QUEUE_PROPERTIES = 0x1093;
    static final int DEVICE_NAME = 0x102B;
    static final int DRIVER_VERSION = 0x102D;
    static final int PROFILING_COMMAND_QUEUED = 0x1280;
    static final int PROFILING_COMMAND_START = 0x1282;
    static final int PROFILING_COMMAND_END = 0x1283;

    private static final int QUEUE_DEVICE = 0x1091;
    private static final int KERNEL_FUNCTION_NAME = 0x1190;
    private static final int EVENT_COMMAND_EXECUTION_STATUS = 0x11D3;

    private static final String LOADER = "libOpenCL.so.1";
    private static final int USUAL_NAME_BYTES = 64;
    private static final int MAX_NAME_BYTES = 4096;

    private Cl() {}

    static void bind() throws NativeException {
        // The loader crashes on a handle from a driver that was not made for it.
        if (!Libc.pinIfLoaded(LOADER)) {
            throw new NativeException("the program does not reach its driver through " + LOADER);
        }
        SharedLibrary.open(List.of(LOADER)).implement(Cl.class);
    }

    static String kernelName(long kernel) {
        byte[] name = new byte[USUAL_NAME_BYTES];
        if (clGetKernelInfo(kernel, KERNEL_FUNCTION_NAME, name.length, name, 0) != SUCCESS) {
            name = new byte[MAX_NAME_BYTES];
            clGetKernelInfo(kernel, KERNEL_FUNCTION_NAME, name.length, name, 0);
        }
        return name[0] == 0 ? "kernel" : Native.toString(name, "UTF-8");
    }

    /** Empty if the driver will not say. */
    static String deviceText(long queue, int parameter) {
        long[] device = new long[1];
        byte[] text = new byte[MAX_NAME_BYTES];
        if (clGetCommandQueueInfo(queue, QUEUE_DEVICE, Long.BYTES, device, 0) == SUCCESS) {
            clGetDeviceInfo(device[0], parameter, text.length, text, 0);
        }
        return Native.toString(text, "UTF-8").strip();
    }

    /** Above {@link #COMPLETE} until the command ends, and below it if anything failed. */
    static int statusOf(long event) {
        int[] status = new int[1];
        int error = clGetEventInfo(event, EVENT_COMMAND_EXECUTION_STATUS, Integer.BYTES, status, 0);
        return error == SUCCESS ? status[0] : error;
    }

    /** Nanoseconds on the device's clock, or 0 if it has none to give. */
    static long timeOf(long event, int parameter) {
        long[] time = new long[1];
        return clGetEventProfilingInfo(event, parameter, Long.BYTES, time, 0) == SUCCESS ? time[0] : 0;
    }

    static native int clRetainEvent(long event);

    static native int clReleaseEvent(long event);

    private static native int clGetEventInfo(long event, int parameter, long size, int[] value, long sizeOut);

    private static native int clGetEventProfilingInfo(long event, int parameter, long size, long[] value, long sizeOut);

    private static native int clGetKernelInfo(long kernel, int parameter, long size, byte[] value, long sizeOut);

    private static native int clGetCommandQueueInfo(long queue, int parameter, long size, long[] value, long sizeOut);

    private static native int clGetDeviceInfo(long device, int parameter, long size, byte[] value, long sizeOut);
}
