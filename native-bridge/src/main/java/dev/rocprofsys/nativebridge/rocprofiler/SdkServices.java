package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.rocm.Launches;
import dev.rocprofsys.nativebridge.rocm.Markers;
import dev.rocprofsys.nativebridge.rocm.RocmDomain;
import dev.rocprofsys.nativebridge.rocm.RuntimeCalls;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Asks the SDK for what the settings want, which it allows only while it initialises its tool. A service that fails costs
 * one line, and the others go on.
 *
 * <p>All tracing is by callbacks. The SDK's buffers hold neither the names of kernels nor the messages of roctx, and
 * version 1.0 blocks their writers for as long as a tool reads one.
 */
final class SdkServices {
    /** Where a function's arguments start in the payload of a call. */
    private static final int ARGUMENTS = 8;

    /** The size, the arguments and the result of a call of roctx. */
    private static final int MARKER_BYTES = 24;

    private interface Service {
        void configure() throws NativeException;
    }

    final Tracer tracer;
    final MergingSink sink;
    final Sdk sdk;
    final SizeCheck sizes;
    final Launches launches;
    private final Recording recording;
    private final List<GpuAgent> gpus;
    private final long context;

    SdkServices(Tracer tracer, MergingSink sink, Sdk sdk) throws NativeException {
        this.tracer = tracer;
        this.sink = sink;
        this.sdk = sdk;
        this.recording = sink.recording();
        this.sizes = new SizeCheck(tracer, sink);
        this.launches = new Launches(recording.losses());
        this.gpus = GpuAgent.all(sdk);
        this.context = sdk.newContext();
    }

    void configure(Set<RocmDomain> domains) throws NativeException {
        List<String> perKernel = recording.configuration().get(Settings.ROCM_EVENTS);
        List<String> sampled = recording.configuration().get(Settings.GPU_PERF_COUNTERS);
        boolean kernels = domains.contains(RocmDomain.KERNELS) || !perKernel.isEmpty();
        attempt(
                domains.contains(RocmDomain.HIP_CALLS),
                "HIP calls",
                () -> traceCalls("HIP_RUNTIME_API", Categories.ROCM_HIP_API, RuntimeCalls.ARGUMENT_BYTES));
        attempt(
                domains.contains(RocmDomain.RCCL_CALLS),
                "RCCL calls",
                () -> traceCalls("RCCL_API", Categories.ROCM_RCCL_API, 0));
        attempt(domains.contains(RocmDomain.MARKERS), "roctx", this::traceMarkers);
        attempt(
                domains.contains(RocmDomain.COPIES),
                "copies",
                () -> trace(sdk.kind("MEMORY_COPY"), new SdkCopies(this).callback()));
        attempt(kernels, "kernels", () -> traceKernels(perKernel));
        attempt(!sampled.isEmpty(), DeviceCounterSampler.FEATURE, () -> sampleCounters(sampled, !perKernel.isEmpty()));
        if (kernels || !domains.isEmpty()) {
            sdk.require("start_context", context);
        }
    }

    Map<Long, Integer> gpuByAgent() {
        return gpus.stream().collect(Collectors.toMap(GpuAgent::id, GpuAgent::index));
    }

    private void traceCalls(String kindName, String category, int argumentBytes) throws NativeException {
        int kind = sdk.kind(kindName);
        int type = sink.addReader(
                tracer, new RuntimeCalls(sink, category, RuntimeCalls.Layout.SDK, launches, sdk.operationNames(kind)));
        RecordWriter writer = sink.writer();
        TracingCallback callback = new TracingCallback();
        NativeRoutine f = callback.f;
        sizes.require(f, callback.payload, ARGUMENTS + argumentBytes, "the calls of " + kindName);
        f.when(callback.phase.is(TracingCallback.ENTER), () -> {
            List<Value> words = List.of(callback.correlationId, callback.operation);
            writer.append(f, type, words, callback.payload.plus(ARGUMENTS), f.constant(argumentBytes));
        });
        f.when(callback.phase.is(TracingCallback.EXIT), () -> writer.append(f, type, callback.correlationId));
        trace(kind, callback);
    }

    /** A started range gets its id as the call returns, in the payload's last word. All else is taken as a call begins. */
    private void traceMarkers() throws NativeException {
        int type = sink.addReader(tracer, new Markers(sink));
        TracingCallback callback = new TracingCallback();
        NativeRoutine f = callback.f;
        Value payload = callback.payload;
        sizes.require(f, payload, MARKER_BYTES, "roctx");
        Value id = f.variable(payload.wordAt(ARGUMENTS));
        Value phase = f.variable(f.constant(TracingCallback.ENTER));
        f.when(callback.operation.is(Markers.START), () -> {
            id.assign(payload.plus(payload.wordAt(0)).wordAt(-Long.BYTES));
            phase.assign(f.constant(TracingCallback.EXIT));
        });
        RecordWriter writer = sink.writer();
        f.when(
                callback.phase.is(phase),
                () -> Markers.append(f, writer, type, callback.operation, id, payload.plus(ARGUMENTS)));
        trace(sdk.kind("MARKER_CORE_API"), callback);
    }

    private void traceKernels(List<String> counters) throws NativeException {
        SdkKernels kernels = new SdkKernels(this);
        trace(sdk.kind("CODE_OBJECT"), kernels.symbolCallback());
        trace(sdk.kind("KERNEL_DISPATCH"), kernels.dispatchCallback());
        attempt(!counters.isEmpty(), "ROCM_EVENTS", () -> {
            Map<GpuAgent, Long> configurations = CounterChoice.configure(sdk, gpus, counters, recording.losses());
            // With this service the SDK runs one kernel at a time, so it is not asked for in vain.
            if (!configurations.isEmpty()) {
                kernels.count(sdk, configurations);
            }
        });
    }

    private void sampleCounters(List<String> counters, boolean countsKernels) throws NativeException {
        if (countsKernels) {
            throw new NativeException("ROCM_EVENTS is set too, and a GPU's counters serve one of them at a time");
        }
        Map<GpuAgent, Long> configurations = CounterChoice.configure(sdk, gpus, counters, recording.losses());
        if (!configurations.isEmpty()) {
            new DeviceCounterSampler(recording, sdk, configurations).start();
        }
    }

    private void trace(int kind, TracingCallback callback) throws NativeException {
        sdk.require("configure_callback_tracing_service", context, kind, null, 0L, callback.f.install(), null);
    }

    private void attempt(boolean wanted, String feature, Service service) {
        try {
            if (wanted) {
                service.configure();
            }
        } catch (NativeException e) {
            recording.losses().disable(feature, String.valueOf(e.getMessage()));
        }
    }
}
