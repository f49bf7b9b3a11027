package dev.rocprofsys.nativebridge.rocm;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.NativeThread;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Draws the calls of HIP or RCCL on the calling thread. The record of a call's begin has its correlation id, its
 * operation and the start of its arguments. That of its end has only the id.
 */
public final class RuntimeCalls implements RecordReader {
    public static final int ARGUMENT_BYTES = 56;
    static final String THREAD_NAME = "ROCm thread";

    private static final int ARGUMENTS = 2 * Long.BYTES;
    private static final Pattern GIVES_WORK = Pattern.compile("^hip.*Launch(?!HostFunc)|^hip(Drv)?Mem(cpy|set)");

    /** Which interface laid out the arguments. */
    public enum Layout {
        SDK,
        HOOK
    }

    private record Operation(Name name, boolean givesWork, List<HipParameter> parameters) {}

    private final MergingSink sink;
    private final Name category;
    private final Layout layout;
    private final Launches launches;
    private final IntFunction<String> names;
    private final Map<Integer, Operation> operations = new HashMap<>();

    public RuntimeCalls(
            MergingSink sink, String category, Layout layout, Launches launches, IntFunction<String> names) {
        this.sink = sink;
        this.category = sink.name(category);
        this.layout = layout;
        this.launches = launches;
        this.names = names;
    }

    @Override
    public void read(NativeRecord record) {
        NativeThread thread = sink.threadOf(record, THREAD_NAME);
        if (isBegin(record) && operationOf(record).givesWork) {
            launches.add(record.word(0), record.time(), thread.records(category, record.time()));
        }
        thread.defer(record);
    }

    @Override
    public void draw(NativeRecord record, NativeThread thread) throws IOException {
        Long id = record.word(0);
        if (!isBegin(record)) {
            thread.end(id, record.time());
            return;
        }
        Operation operation = operationOf(record);
        Details details = new Details();
        if (operation.givesWork) {
            details.put(sink.name("corr_id"), id).arrowsOut().add(launches.arrowOf(id));
        }
        for (HipParameter parameter : operation.parameters) {
            int offset = layout == Layout.SDK ? parameter.sdkOffset() : parameter.hookOffset();
            details.put(sink.name(parameter.name()), parameter.valueAt(record, ARGUMENTS + offset));
        }
        thread.begin(id, record.time(), category, operation.name, details);
    }

    private static boolean isBegin(NativeRecord record) {
        return record.bytes() > Long.BYTES;
    }

    private Operation operationOf(NativeRecord record) {
        return operations.computeIfAbsent((int) record.word(1), number -> {
            String name = names.apply(number);
            return new Operation(sink.name(name), GIVES_WORK.matcher(name).find(), HipParameter.of(name));
        });
    }
}
