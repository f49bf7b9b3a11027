package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads the kernels and copies that HIP's hook reports. A record has an activity_record_t, and a kernel's name. */
final class HipActivity implements RecordReader {
    // OpId
    private static final int DISPATCH = 0;
    private static final int COPY = 1;
    static final Map<RocmDomain, Integer> OPERATIONS = Map.of(RocmDomain.KERNELS, DISPATCH, RocmDomain.COPIES, COPY);

    // activity_record_t
    private static final int KIND = 4;
    private static final int OPERATION = 8;
    private static final int CORRELATION_ID = 16;
    private static final int BEGIN = 24;
    private static final int END = 32;
    private static final int DEVICE = 40;
    private static final int QUEUE = 48;
    private static final int BYTES_OR_KERNEL_NAME = 56;
    private static final int WORDS = 8;

    private final DeviceWork work;
    private final KernelNames kernelNames;
    private final Function nameOfCommand;

    HipActivity(MergingSink sink, SharedLibrary library, Launches launches) throws NativeException {
        this.work = new DeviceWork(sink, launches);
        this.kernelNames = new KernelNames(sink, library);
        this.nameOfCommand = library.function("hipGetCmdName");
    }

    static void append(NativeRoutine f, RecordWriter writer, int type, int operation, Value activity) {
        List<Value> words = IntStream.range(0, WORDS)
                .mapToObj(index -> activity.wordAt(index * Long.BYTES))
                .toList();
        Value name = operation == DISPATCH ? activity.wordAt(BYTES_OR_KERNEL_NAME) : f.constant(0);
        writer.appendText(f, type, words, name);
    }

    @Override
    public void read(NativeRecord record) throws IOException {
        DeviceWork.Execution execution = new DeviceWork.Execution(
                record.intAt(DEVICE),
                record.longAt(QUEUE),
                record.longAt(CORRELATION_ID),
                record.longAt(BEGIN),
                record.longAt(END),
                record.time());
        if (record.intAt(OPERATION) == DISPATCH) {
            work.drawKernel(execution, kernelNames.of(record.textAfter(WORDS, "kernel")), new Details());
        } else {
            long kind = nameOfCommand.invokeLong(new Object[] {record.intAt(KIND)});
            work.drawCopy(execution, RawMemory.textAt(kind, "copy"), record.longAt(BYTES_OR_KERNEL_NAME));
        }
    }

    @Override
    public void close() {
        work.close();
    }
}
