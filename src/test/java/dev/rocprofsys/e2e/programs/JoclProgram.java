package dev.rocprofsys.e2e.programs;

import static org.jocl.CL.*;

import dev.rocprofsys.api.Profiler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.jocl.cl_queue_properties;

/** Uses OpenCL in the way that its argument names. */
@SuppressWarnings("deprecation") // Many programs still call clCreateCommandQueue.
public final class JoclProgram {
    public static final int CELLS = 4096;
    public static final String SOURCE =
            "kernel void twice(global int* cells) { cells[get_global_id(1) * 64 + get_global_id(0)] *= 2; }";

    private final cl_device_id[] device = new cl_device_id[1];
    private final cl_context context;
    private final cl_kernel kernel;
    private final cl_mem cells;

    private JoclProgram() {
        setExceptionsEnabled(true);
        cl_platform_id[] platform = new cl_platform_id[1];
        clGetPlatformIDs(1, platform, null);
        clGetDeviceIDs(platform[0], CL_DEVICE_TYPE_ALL, 1, device, null);
        context = clCreateContext(null, 1, device, null, null, null);
        cl_program program = clCreateProgramWithSource(context, 1, new String[] {SOURCE}, null, null);
        clBuildProgram(program, 0, null, null, null, null);
        kernel = clCreateKernel(program, "twice", null);
        cells = clCreateBuffer(context, CL_MEM_READ_WRITE, (long) CELLS * Sizeof.cl_int, null, null);
        clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(cells));
    }

    public static void main(String[] args) throws InterruptedException {
        JoclProgram program = new JoclProgram();
        switch (args[0]) {
            case "compute" -> program.compute();
            case "own event" -> program.ownEvent();
            case "mistakes" -> program.mistakes();
            case "stuck" -> program.stuck();
            default -> program.threads();
        }
    }

    private void compute() {
        cl_command_queue queue = clCreateCommandQueue(context, device[0], 0, null);
        int[] values = new int[CELLS];
        values[100] = 21;
        clEnqueueWriteBuffer(queue, cells, true, 0, CELLS * 4L, Pointer.to(values), 0, null, null);
        launch(queue, null, null);
        clFinish(queue);
        ByteBuffer result = ByteBuffer.allocateDirect(CELLS * 4).order(ByteOrder.nativeOrder());
        clEnqueueReadBuffer(queue, cells, true, 0, CELLS * 4L, Pointer.to(result), 0, null, null);
        ByteBuffer mapped = clEnqueueMapBuffer(queue, cells, true, CL_MAP_READ, 0, 512, 0, null, null, null);
        System.out.println(
                result.getInt(400) + " " + mapped.order(ByteOrder.nativeOrder()).getInt(400));
        clEnqueueUnmapMemObject(queue, cells, mapped, 0, null, null);
        clFinish(queue);
        clReleaseKernel(kernel);
        clReleaseCommandQueue(queue);
        clReleaseContext(context);
    }

    private void ownEvent() {
        cl_queue_properties properties = new cl_queue_properties();
        properties.addProperty(CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
        cl_command_queue queue = clCreateCommandQueueWithProperties(context, device[0], properties, null);
        cl_event event = new cl_event();
        launch(queue, null, event);
        clWaitForEvents(1, new cl_event[] {event});
        System.out.print(timeOf(event, CL_PROFILING_COMMAND_END) - timeOf(event, CL_PROFILING_COMMAND_START));
        clReleaseEvent(event);
    }

    private void mistakes() {
        cl_command_queue queue = clCreateCommandQueue(context, device[0], 0, null);
        long[] size = {64};
        try {
            clEnqueueNDRangeKernel(queue, kernel, 1, null, size, new long[] {7}, 0, null, null);
        } catch (CLException e) {
            System.out.println(e.getMessage());
        }
        setExceptionsEnabled(false);
        System.out.println(clEnqueueNDRangeKernel(queue, kernel, 9, null, size, null, 0, null, new cl_event()));
        launch(queue, null, null);
        clFinish(queue);
    }

    private void stuck() {
        launch(clCreateCommandQueue(context, device[0], 0, null), clCreateUserEvent(context, null), null);
    }

    private void threads() throws InterruptedException {
        Profiler.stopTrace();
        cl_command_queue shared = clCreateCommandQueueWithProperties(context, device[0], null, null);
        Profiler.startTrace();
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                cl_command_queue own = clCreateCommandQueue(context, device[0], 0, null);
                for (int n = 0; n < 1000; n++) {
                    launch(n % 2 == 0 ? own : shared, null, null);
                }
                clFinish(own);
                clFinish(shared);
            });
            threads[i].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private void launch(cl_command_queue queue, cl_event after, cl_event event) {
        cl_event[] waits = after == null ? null : new cl_event[] {after};
        clEnqueueNDRangeKernel(
                queue, kernel, 2, null, new long[] {64, 64}, new long[] {8, 4}, after == null ? 0 : 1, waits, event);
    }

    private static long timeOf(cl_event event, int moment) {
        long[] time = new long[1];
        clGetEventProfilingInfo(event, moment, Sizeof.cl_ulong, Pointer.to(time), null);
        return time[0];
    }
}
