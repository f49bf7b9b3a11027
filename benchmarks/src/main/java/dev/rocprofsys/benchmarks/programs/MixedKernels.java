package dev.rocprofsys.benchmarks.programs;

import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;

/** Waits for each of many empty kernels and a few long ones, with pauses in which the clocks can drift apart. */
public final class MixedKernels {
    public static final int LAUNCHES = 2_000;

    private MixedKernels() {}

    public static void main(String[] args) throws InterruptedException {
        OpenClDevice device = OpenClDevice.open();
        cl_kernel empty = device.compile("empty", "");
        cl_kernel slow = device.compile("slow", "for (volatile int i = 0; i < 100000000; i++) {}");
        cl_command_queue queue = CL.clCreateCommandQueueWithProperties(device.context(), device.id(), null, null);
        for (int i = 1; i <= LAUNCHES; i++) {
            boolean rare = i % 400 == 0;
            CL.clEnqueueNDRangeKernel(queue, rare ? slow : empty, 1, null, new long[] {1}, null, 0, null, null);
            CL.clFinish(queue);
            if (rare) {
                Thread.sleep(200);
            }
        }
    }
}
