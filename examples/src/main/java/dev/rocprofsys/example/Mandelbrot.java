package dev.rocprofsys.example;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.Arrays;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/**
 * Zooms into the Mandelbrot set with an OpenCL kernel. The trace shows the device idle while the host counts each
 * frame's pixels, and the host idle while the device draws.
 */
public final class Mandelbrot {
    private static final int SIDE = 768;
    private static final int FRAMES = 8;
    private static final int MAX_STEPS = 256;

    private static final String SOURCE = """
            kernel void mandelbrot(global int* steps, float width, int maxSteps) {
                int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
                float2 c = (float2)(-0.745f, 0.186f) + ((float2)(x, y) / side - 0.5f) * width;
                float2 z = 0;
                int n = 0;
                for (; n < maxSteps && dot(z, z) < 4; n++) {
                    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
                }
                steps[y * side + x] = n;
            }
            """;

    private Mandelbrot() {}

    public static void main(String[] args) {
        CL.setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[1];
        cl_device_id[] devices = new cl_device_id[1];
        CL.clGetPlatformIDs(1, platforms, null);
        CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_ALL, 1, devices, null);
        cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueueWithProperties(context, devices[0], null, null);
        cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {SOURCE}, null, null);
        CL.clBuildProgram(program, 0, null, null, null, null);
        cl_kernel kernel = CL.clCreateKernel(program, "mandelbrot", null);

        int[] steps = new int[SIDE * SIDE];
        long bytes = (long) steps.length * Sizeof.cl_int;
        cl_mem image = CL.clCreateBuffer(context, CL.CL_MEM_WRITE_ONLY, bytes, null, null);
        CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(image));
        CL.clSetKernelArg(kernel, 2, Sizeof.cl_int, Pointer.to(new int[] {MAX_STEPS}));
        for (int frame = 0; frame < FRAMES; frame++) {
            CL.clSetKernelArg(kernel, 1, Sizeof.cl_float, Pointer.to(new float[] {3f / (1 << frame)}));
            CL.clEnqueueNDRangeKernel(queue, kernel, 2, null, new long[] {SIDE, SIDE}, null, 0, null, null);
            CL.clEnqueueReadBuffer(queue, image, true, 0, bytes, Pointer.to(steps), 0, null, null);
            try (Region region = Profiler.region("count pixels")) {
                long inside = Arrays.stream(steps).filter(n -> n == MAX_STEPS).count();
                System.out.println("Frame " + frame + ": " + inside + " pixels are in the set");
            }
        }
    }
}
