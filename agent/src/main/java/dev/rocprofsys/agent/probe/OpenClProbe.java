package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.Interceptor;
import dev.rocprofsys.agent.site.Intercept;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.nativebridge.opencl.OpenCl;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** OpenCL through JOCL and LWJGL. The tracer, and so JNA, loads only when the program makes one of these calls. */
@Intercept({
    "org/jocl/CL.clEnqueue",
    "org/jocl/CL.clCreateCommandQueue",
    "org/jocl/CL.clBuildProgram",
    "org/jocl/CL.clFinish",
    "org/jocl/CL.clWaitForEvents",
    "org/lwjgl/opencl/CL10.nclEnqueue",
    "org/lwjgl/opencl/CL10.nclCreateCommandQueue",
    "org/lwjgl/opencl/CL10.nclBuildProgram",
    "org/lwjgl/opencl/CL10.clFinish(J",
    "org/lwjgl/opencl/CL10.nclWaitForEvents",
    "org/lwjgl/opencl/CL10.clCreateCommandQueue(J",
    "org/lwjgl/opencl/CL10.clEnqueueRead",
    "org/lwjgl/opencl/CL10.clEnqueueWrite",
    "org/lwjgl/opencl/CL10.clEnqueueMap",
    "org/lwjgl/opencl/CL11.nclEnqueue",
    "org/lwjgl/opencl/CL11.clEnqueueRead",
    "org/lwjgl/opencl/CL11.clEnqueueWrite",
    "org/lwjgl/opencl/CL12.nclEnqueue",
    "org/lwjgl/opencl/CL12.clEnqueueFillImage",
    "org/lwjgl/opencl/CL20.nclEnqueue",
    "org/lwjgl/opencl/CL20.nclCreateCommandQueue",
    "org/lwjgl/opencl/CL20.clCreateCommandQueue"
})
public final class OpenClProbe extends Interceptor {
    private final Recording recording;
    private final Threads threads;
    private volatile @Nullable OpenCl tracer;

    public OpenClProbe(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
    }

    @Override
    public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> intercept(
            Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        OpenCl started = tracer;
        BiConsumer<@Nullable Object, @Nullable Throwable> outcome =
                (started != null ? started : startOnce()).intercept(owner, method, arguments);
        return outcome == null
                ? null
                : (result, thrown) -> {
                    outcome.accept(result, thrown);
                    return result;
                };
    }

    private synchronized OpenCl startOnce() {
        OpenCl started = tracer;
        if (started == null) {
            started = new OpenCl(recording, () -> {
                ThreadState state = threads.current();
                return state == null ? null : state.recorder;
            });
            started.start();
            tracer = started;
        }
        return started;
    }
}
