package dev.rocprofsys.nativebridge.rocprofiler;

import com.sun.jna.Memory;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.Schedule;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.recording.Source;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.runtime.Watchdog;
import java.util.LinkedHashMap;
import java.util.Map;

/** The thread that samples the counters in {@code GPU_PERF_COUNTERS}. */
final class DeviceCounterSampler extends AgentThread {
    static final String FEATURE = "GPU_PERF_COUNTERS";

    private static final long NO_BUFFER = 0;
    private static final long PATIENCE_MILLIS = 5_000;
    private static final int MAX_RECORDS = 1 << 20;

    private final Recording recording;
    private final Sdk sdk;
    private final Counters tracks;
    private final CounterTotals totals;
    private final Watchdog watchdog;

    /** A context for each GPU, so that a card that fails stops no other. */
    private final Map<GpuAgent, Long> contexts = new LinkedHashMap<>();

    private Memory records = new Memory(256L * CounterTotals.RECORD_BYTES);
    private volatile boolean awaitsRuntime;

    /** Must be called while the SDK initialises its tool. */
    DeviceCounterSampler(Recording recording, Sdk sdk, Map<GpuAgent, Long> configurations) throws NativeException {
        super("GPU hardware counters");
        this.recording = recording;
        this.sdk = sdk;
        this.tracks = new Counters(recording.buffers());
        this.totals = new CounterTotals(sdk);
        this.watchdog = new Watchdog(FEATURE, recording.losses());

        // The SDK calls (context, agent, setConfiguration, data) when the program starts the GPU's runtime.
        NativeRoutine f = NativeRoutine.ofWords();
        f.argument(2).call(f.argument(0), f.argument(3));
        long callback = f.install();
        for (Map.Entry<GpuAgent, Long> gpu : configurations.entrySet()) {
            long context = sdk.newContext();
            sdk.require(
                    "configure_device_counting_service",
                    context,
                    NO_BUFFER,
                    gpu.getKey().id(),
                    callback,
                    gpu.getValue());
            int status = sdk.call("start_context", context);
            if (status != Sdk.SUCCESS && status != Sdk.HSA_NOT_LOADED) {
                throw sdk.failure("start_context", status);
            }
            contexts.put(gpu.getKey(), context);
        }
    }

    @Override
    public void run() {
        Schedule schedule = new Schedule(recording);
        recording.add(schedule);
        recording.add(watchdog);
        recording.add(new Source() {
            @Override
            public void stop() {
                if (awaitsRuntime) {
                    recording.losses().disable(FEATURE, "the program did not start a GPU runtime in time for a sample");
                }
            }
        });
        schedule.repeat(() -> contexts.forEach((gpu, context) -> {
            // The SDK frees its state when the process exits, so no call may start once that is near.
            if (!schedule.isStopped()) {
                sampleOrReport(gpu, context);
            }
        }));
    }

    private void sampleOrReport(GpuAgent gpu, long context) {
        watchdog.begin("GPU " + gpu.index(), PATIENCE_MILLIS);
        try {
            sample(gpu, context);
        } catch (NativeException e) {
            recording.losses().disable("some of " + FEATURE, "GPU " + gpu.index() + ": " + e.getMessage());
        } finally {
            watchdog.end();
        }
    }

    private void sample(GpuAgent gpu, long context) throws NativeException {
        long room = records.size() / CounterTotals.RECORD_BYTES;
        long[] count = {room};
        int status = sdk.call("sample_device_counting_service", context, 0L, 0, records, count);
        awaitsRuntime = status == Sdk.HSA_NOT_LOADED;
        if (status == Sdk.OUT_OF_RESOURCES && count[0] > room && count[0] <= MAX_RECORDS) {
            records = new Memory(count[0] * CounterTotals.RECORD_BYTES);
            sample(gpu, context);
        } else if (status == Sdk.SUCCESS) {
            for (long i = 0; i < count[0]; i++) {
                long record = i * CounterTotals.RECORD_BYTES;
                totals.add(
                        records.getLong(record + CounterTotals.INSTANCE),
                        records.getLong(record + CounterTotals.VALUE));
            }
            totals.take()
                    .forEach((name, value) -> tracks.record(
                            Categories.ROCM_COUNTER_COLLECTION,
                            "GPU " + name + " [" + gpu.index() + "] (S)",
                            "",
                            value));
        } else if (status != Sdk.HSA_NOT_LOADED && status != Sdk.CONTEXT_BUSY) {
            throw sdk.failure("sample_device_counting_service", status);
        }
    }
}
