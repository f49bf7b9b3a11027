package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.JoclProgram.CELLS;
import static org.lwjgl.opencl.CL10.*;
import static org.lwjgl.opencl.CL20.clCreateCommandQueueWithProperties;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;

/** The work of {@link JoclProgram}'s "compute", through LWJGL's overloads for buffers or for arrays. */
public final class LwjglProgram {
    private LwjglProgram() {}

    public static void main(String[] args) {
        boolean arrays = args[0].startsWith("arrays");
        IntBuffer noCode = null;
        PointerBuffer found = pointers(0);
        clGetPlatformIDs(found, noCode);
        clGetDeviceIDs(found.get(0), CL_DEVICE_TYPE_ALL, found, noCode);
        long device = found.get(0);
        long context = clCreateContext(null, device, null, 0, noCode);
        long program = clCreateProgramWithSource(context, JoclProgram.SOURCE, noCode);
        clBuildProgram(program, device, "", null, 0);
        long kernel = clCreateKernel(program, "twice", noCode);
        long cells = clCreateBuffer(context, CL_MEM_READ_WRITE, CELLS * 4L, noCode);
        clSetKernelArg1p(kernel, 0, cells);
        long queue = switch (args[0]) {
            case "arrays" -> clCreateCommandQueue(context, device, 0, new int[1]);
            case "arrays with properties" ->
                clCreateCommandQueueWithProperties(context, device, new long[] {0}, new int[1]);
            case "buffers" -> clCreateCommandQueue(context, device, 0, noCode);
            default -> clCreateCommandQueueWithProperties(context, device, noFlags(), noCode);
        };

        int[] array = new int[CELLS];
        array[100] = 21;
        IntBuffer buffer = BufferUtils.createIntBuffer(CELLS).put(100, 21);
        check(
                arrays
                        ? clEnqueueWriteBuffer(queue, cells, true, 0, array, null, null)
                        : clEnqueueWriteBuffer(queue, cells, true, 0, buffer, null, null));
        check(clEnqueueNDRangeKernel(queue, kernel, 2, null, pointers(64, 64), pointers(8, 4), null, null));
        clFinish(queue);
        PointerBuffer event = pointers(0);
        check(
                arrays
                        ? clEnqueueReadBuffer(queue, cells, true, 0, array, null, event)
                        : clEnqueueReadBuffer(queue, cells, true, 0, buffer, null, event));
        check(clReleaseEvent(event.get(0)));
        ByteBuffer mapped = arrays
                ? clEnqueueMapBuffer(queue, cells, true, CL_MAP_READ, 0, 512, null, null, new int[1], null)
                : clEnqueueMapBuffer(queue, cells, true, CL_MAP_READ, 0, 512, null, null, noCode, null);
        System.out.println((arrays ? array[100] : buffer.get(100)) + " " + mapped.getInt(400));
        check(clEnqueueUnmapMemObject(queue, cells, mapped, null, null));
        clFinish(queue);
    }

    private static LongBuffer noFlags() {
        return BufferUtils.createLongBuffer(3).put(0, CL_QUEUE_PROPERTIES);
    }

    private static PointerBuffer pointers(long... values) {
        return BufferUtils.createPointerBuffer(values.length).put(values).flip();
    }

    private static void check(int status) {
        if (status != CL_SUCCESS) {
            throw new IllegalStateException("status " + status);
        }
    }
}
