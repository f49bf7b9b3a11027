package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.nativebridge.opencl.OpenCl;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** OpenCL through JOCL and LWJGL. The tracer, and so JNA, loads only when the program makes one of these calls. */
public final class OpenClProbe extends Probe {
    private final Recording recording;
    private final Threads threads;
    private volatile @Nullable OpenCl tracer;

    public OpenClProbe(Recording recording, Threads threads) {
        super("OpenCL", recording.losses());
        this.recording = recording;
        this.threads = threads;
        Calling hook = new Calling();
        intercept("org/jocl/CL.clEnqueue|clCreateCommandQueue|clBuildProgram|clFinish|clWaitForEvents", hook);
        intercept(
                "org/lwjgl/opencl/CL10.nclEnqueue|nclCreateCommandQueue|nclBuildProgram|clFinish(J|nclWaitForEvents"
                        + "|clCreateCommandQueue(J|clEnqueueRead|clEnqueueWrite|clEnqueueMap",
                hook);
        intercept("org/lwjgl/opencl/CL11.nclEnqueue|clEnqueueRead|clEnqueueWrite", hook);
        intercept("org/lwjgl/opencl/CL12.nclEnqueue|clEnqueueFillImage", hook);
        intercept("org/lwjgl/opencl/CL20.nclEnqueue|nclCreateCommandQueue|clCreateCommandQueue", hook);
    }

    private synchronized OpenCl startOnce() {
        OpenCl started = tracer;
        if (started == null) {
            started = new OpenCl(NativeRuntimes.timeline(recording, threads));
            started.start();
            tracer = started;
        }
        return started;
    }

    private final class Calling extends ProbeHook {
        @Override
        public long enter(Object unused, Object alsoUnused) {
            return 0;
        }

        @Override
        public @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> intercept(
                Class<?> owner, String method, @Nullable Object[] arguments) throws ReflectiveOperationException {
            OpenCl started = tracer;
            return (started != null ? started : startOnce()).intercept(owner, method, arguments);
        }
    }
}
