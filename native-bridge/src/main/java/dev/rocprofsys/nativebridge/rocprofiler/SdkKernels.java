package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.rocm.DeviceWork;
import dev.rocprofsys.nativebridge.rocm.KernelNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Follows kernels: their symbols as code is loaded, their times, and the counters in {@code ROCM_EVENTS}. The SDK reports
 * a kernel's counters with its times, so a GPU that has counters gets its kernels from those reports alone.
 */
final class SdkKernels implements RecordReader {
    // The first word of a record.
    private static final int SYMBOL = 0;
    private static final int FINISHED = 1;
    private static final int COUNTED = 2;

    // The SDK's operations.
    private static final int KERNEL_SYMBOL_REGISTER = 2;
    private static final int DISPATCH_COMPLETE = 2;

    // rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t
    private static final int SYMBOL_KERNEL_ID = 8;
    private static final int SYMBOL_NAME = 24;

    // Where the times start in rocprofiler_callback_tracing_kernel_dispatch_data_t.
    private static final int TRACED_TIMES = 8;

    // rocprofiler_dispatch_counting_service_data_t
    private static final int COUNTED_CORRELATION_ID = 8;
    private static final int COUNTED_TIMES = 24;

    // In both, the times are followed by a rocprofiler_kernel_dispatch_info_t. These count from the times.
    private static final int START = 0;
    private static final int END = 8;
    private static final int AGENT = 24;
    private static final int QUEUE = 32;
    private static final int KERNEL_ID = 40;
    /** The work group's and then the grid's: two rocprofiler_dim3_t, which fill three words. */
    private static final int SIZES = 64;

    private static final int DIM3_BYTES = 12;
    private static final int DISPATCH_BYTES = SIZES + 2 * DIM3_BYTES;

    /** The words of a kernel's record, which any readings of counters follow. */
    private static final int KERNEL_WORDS = 10;

    private static final int SIZES_IN_RECORD = 7 * Long.BYTES;

    private final MergingSink sink;
    private final RecordWriter writer;
    private final SizeCheck sizes;
    private final int type;
    private final DeviceWork work;
    private final KernelSymbols symbols;
    private final CounterTotals totals;
    private final Map<Long, Integer> gpuByAgent;
    private final Set<Long> countedAgents = ConcurrentHashMap.newKeySet();

    SdkKernels(SdkServices services) throws NativeException {
        this.sink = services.sink;
        this.writer = sink.writer();
        this.sizes = services.sizes;
        this.work = new DeviceWork(sink, services.launches);
        this.symbols = new KernelSymbols(new KernelNames(sink, services.sdk.library));
        this.totals = new CounterTotals(services.sdk);
        this.gpuByAgent = services.gpuByAgent();
        this.type = sink.addReader(services.tracer, this);
    }

    TracingCallback symbolCallback() {
        TracingCallback callback = new TracingCallback();
        NativeRoutine f = callback.f;
        callback.require(callback.operation, KERNEL_SYMBOL_REGISTER);
        sizes.require(f, callback.payload, SYMBOL_NAME + Long.BYTES, "the names of kernels");
        List<Value> words = List.of(f.constant(SYMBOL), callback.phase, callback.payload.wordAt(SYMBOL_KERNEL_ID));
        writer.appendText(f, type, words, callback.payload.wordAt(SYMBOL_NAME));
        return callback;
    }

    TracingCallback dispatchCallback() {
        TracingCallback callback = new TracingCallback();
        NativeRoutine f = callback.f;
        callback.require(callback.operation, DISPATCH_COMPLETE);
        sizes.require(f, callback.payload, TRACED_TIMES + DISPATCH_BYTES, "kernels");
        List<Value> words = wordsOf(f.constant(FINISHED), callback.correlationId, callback.payload.plus(TRACED_TIMES));
        writer.append(f, type, words.toArray(Value[]::new));
        return callback;
    }

    /** Has the SDK read these configurations of counters for each kernel. */
    void count(Sdk sdk, Map<GpuAgent, Long> configurations) throws NativeException {
        // Before each kernel: (dispatch, configuration to fill in, user data, data)
        NativeRoutine choose = NativeRoutine.ofStructAndWords();
        Value agent = choose.argument(0).wordAt(COUNTED_TIMES + AGENT);
        configurations.forEach((gpu, configuration) ->
                choose.when(agent.is(gpu.id()), () -> choose.argument(1).putWord(0, choose.constant(configuration))));

        // After each kernel: (dispatch, readings, their number, user data, data)
        NativeRoutine report = NativeRoutine.ofStructAndWords();
        Value dispatch = report.argument(0);
        sizes.require(report, dispatch, COUNTED_TIMES + DISPATCH_BYTES, "kernels");
        List<Value> words = wordsOf(
                report.constant(COUNTED), dispatch.wordAt(COUNTED_CORRELATION_ID), dispatch.plus(COUNTED_TIMES));
        writer.append(
                report, type, words, report.argument(1), report.argument(2).times(CounterTotals.RECORD_BYTES));

        long context = sdk.newContext();
        sdk.require(
                "configure_callback_dispatch_counting_service",
                context,
                choose.install(),
                null,
                report.install(),
                null);
        sdk.require("start_context", context);
        configurations.keySet().forEach(gpu -> countedAgents.add(gpu.id()));
    }

    @Override
    public void read(NativeRecord record) throws IOException {
        if (record.word(0) == SYMBOL) {
            boolean loaded = record.word(1) == TracingCallback.ENTER;
            symbols.set(record.word(2), loaded ? record.textAfter(3, "") : null);
        } else if (record.word(0) == COUNTED || !countedAgents.contains(record.word(4))) {
            int gpu = gpuByAgent.getOrDefault(record.word(4), -1);
            work.drawKernel(
                    new DeviceWork.Execution(
                            gpu, record.word(5), record.word(1), record.word(2), record.word(3), record.time()),
                    symbols.nameOf(record.word(6)),
                    detailsOf(record));
        }
    }

    @Override
    public void close() {
        work.close();
    }

    private static List<Value> wordsOf(Value event, Value correlationId, Value times) {
        return List.of(
                event,
                correlationId,
                times.wordAt(START),
                times.wordAt(END),
                times.wordAt(AGENT),
                times.wordAt(QUEUE),
                times.wordAt(KERNEL_ID),
                times.wordAt(SIZES),
                times.wordAt(SIZES + Long.BYTES),
                times.wordAt(SIZES + 2 * Long.BYTES));
    }

    private Details detailsOf(NativeRecord record) {
        Details details = new Details()
                .put(sink.name("workgroup_size"), Name.uninterned(record.dim3At(SIZES_IN_RECORD)))
                .put(sink.name("grid_size"), Name.uninterned(record.dim3At(SIZES_IN_RECORD + DIM3_BYTES)));
        try {
            for (int at = KERNEL_WORDS * Long.BYTES; at < record.bytes(); at += CounterTotals.RECORD_BYTES) {
                totals.add(record.longAt(at + CounterTotals.INSTANCE), record.longAt(at + CounterTotals.VALUE));
            }
            totals.take().forEach((name, value) -> details.put(sink.name(name), value));
        } catch (NativeException e) {
            totals.take();
            sink.recording().losses().disable("ROCM_EVENTS", String.valueOf(e.getMessage()));
        }
        return details;
    }
}
