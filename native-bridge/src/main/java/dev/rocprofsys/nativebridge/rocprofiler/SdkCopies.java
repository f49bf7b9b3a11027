package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.rocm.DeviceWork;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Follows the copies that a GPU's engines make. A record has the operation, the correlation id and the SDK's payload. */
final class SdkCopies implements RecordReader {
    /** By rocprofiler_memory_copy_operation_t, in the words of HIP's own hook. */
    private static final List<String> NAMES =
            List.of("copy", "CopyHostToHost", "CopyHostToDevice", "CopyDeviceToHost", "CopyDeviceToDevice");

    private static final int PAYLOAD = 2 * Long.BYTES;

    // rocprofiler_callback_tracing_memory_copy_data_t
    private static final int START = 8;
    private static final int END = 16;
    private static final int TO_AGENT = 24;
    private static final int FROM_AGENT = 32;
    private static final int BYTES = 40;
    private static final int NEEDED_BYTES = 48;

    /** A copy goes through no queue of the program's. */
    private static final long QUEUE = 0;

    private final SdkServices services;
    private final DeviceWork work;
    private final Map<Long, Integer> gpuByAgent;

    SdkCopies(SdkServices services) {
        this.services = services;
        this.work = new DeviceWork(services.sink, services.launches);
        this.gpuByAgent = services.gpuByAgent();
    }

    /** The times come with the exit, once the copy has ended. */
    TracingCallback callback() throws NativeException {
        int type = services.sink.addReader(services.tracer, this);
        TracingCallback callback = new TracingCallback();
        NativeRoutine f = callback.f;
        callback.require(callback.phase, TracingCallback.EXIT);
        services.sizes.require(f, callback.payload, NEEDED_BYTES, "copies");
        List<Value> words = List.of(callback.operation, callback.correlationId);
        services.sink.writer().append(f, type, words, callback.payload, f.constant(NEEDED_BYTES));
        return callback;
    }

    @Override
    public void read(NativeRecord record) throws IOException {
        int operation = (int) record.word(0);
        int gpu = gpuByAgent.getOrDefault(
                record.longAt(PAYLOAD + TO_AGENT), gpuByAgent.getOrDefault(record.longAt(PAYLOAD + FROM_AGENT), -1));
        long start = record.longAt(PAYLOAD + START);
        work.drawCopy(
                new DeviceWork.Execution(
                        gpu, QUEUE, record.word(1), start, record.longAt(PAYLOAD + END), record.time()),
                NAMES.get(operation > 0 && operation < NAMES.size() ? operation : 0),
                record.longAt(PAYLOAD + BYTES));
    }

    @Override
    public void close() {
        work.close();
    }
}
