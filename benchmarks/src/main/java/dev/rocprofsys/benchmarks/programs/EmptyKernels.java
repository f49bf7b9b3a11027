package dev.rocprofsys.benchmarks.programs;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;

/**
 * Launches an empty kernel and waits for it. Traced batches take turns with batches that call JOCL's private native
 * methods, which the agent does not see, on a queue that has no profiling.
 */
public final class EmptyKernels {
    private static final int WARM_UP_BATCHES = 500;
    private static final int BATCHES = 300;
    private static final int LAUNCHES_PER_BATCH = 100;
    private static final long[] ONE = {1};

    private static final MethodHandle ENQUEUE = untraced("clEnqueueNDRangeKernel");
    private static final MethodHandle FINISH = untraced("clFinish");

    private EmptyKernels() {}

    public static void main(String[] args) throws Throwable {
        OpenClDevice device = OpenClDevice.open();
        cl_kernel kernel = device.compile("empty", "");
        cl_command_queue tracedQueue = CL.clCreateCommandQueueWithProperties(device.context(), device.id(), null, null);
        cl_command_queue plainQueue = (cl_command_queue)
                untraced("clCreateCommandQueue").invoke(device.context(), device.id(), 0L, (int[]) null);
        long[] plain = new long[BATCHES];
        long[] traced = new long[BATCHES];
        long background = 0;
        for (int batch = -WARM_UP_BATCHES; batch < BATCHES; batch++) {
            if (batch == 0) {
                background = backgroundNanos();
            }
            plain[Math.max(batch, 0)] = plainBatch(plainQueue, kernel);
            traced[Math.max(batch, 0)] = tracedBatch(tracedQueue, kernel);
        }
        System.out.println("plain=" + medianMicros(plain));
        System.out.println("traced=" + medianMicros(traced));
        System.out.println("background=" + (backgroundNanos() - background) / 1e3 / (BATCHES * LAUNCHES_PER_BATCH));
    }

    private static long plainBatch(cl_command_queue queue, cl_kernel kernel) throws Throwable {
        long start = System.nanoTime();
        for (int i = 0; i < LAUNCHES_PER_BATCH; i++) {
            int status = (int) ENQUEUE.invokeExact(
                    queue, kernel, 1, (long[]) null, ONE, (long[]) null, 0, (cl_event[]) null, (cl_event) null);
            if ((status | (int) FINISH.invokeExact(queue)) != CL.CL_SUCCESS) {
                throw new IllegalStateException("the launch failed");
            }
        }
        return System.nanoTime() - start;
    }

    private static long tracedBatch(cl_command_queue queue, cl_kernel kernel) {
        long start = System.nanoTime();
        for (int i = 0; i < LAUNCHES_PER_BATCH; i++) {
            CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, ONE, null, 0, null, null);
            CL.clFinish(queue);
        }
        return System.nanoTime() - start;
    }

    private static double medianMicros(long[] batches) {
        Arrays.sort(batches);
        return batches[BATCHES / 2] / 1e3 / LAUNCHES_PER_BATCH;
    }

    /** The CPU time of the agent's threads, which disturb both kinds of batch alike. */
    @SuppressWarnings("deprecation") // JDK 17 has no threadId().
    private static long backgroundNanos() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("rocprof-sys"))
                .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
                .sum();
    }

    private static MethodHandle untraced(String function) {
        Method method = Arrays.stream(CL.class.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(function + "Native"))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
