package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The native functions that an OpenMP runtime calls. Each record starts with the number of its event. */
final class OmptCallbacks {
    // ompt_callbacks_t
    static final int PARALLEL_BEGIN = 3;
    static final int PARALLEL_END = 4;
    static final int IMPLICIT_TASK = 7;
    static final int WORK = 20;
    static final int SYNC_REGION = 23;

    // Events of our own.
    static final int START_TOOL = -1;
    static final int INITIALIZE = -2;

    // ompt_scope_endpoint_t
    static final int SCOPE_BEGIN = 1;
    static final int SCOPE_END = 2;

    private final RecordWriter writer;
    private final int type;

    OmptCallbacks(RecordWriter writer, int type) {
        this.writer = writer;
        this.type = type;
    }

    /** {@code ompt_start_tool(openMpVersion, runtimeVersion)} writes the latter as text. */
    long startTool() throws NativeException {
        long finalizer = NativeRoutine.ofWords().install();
        long tool = RawMemory.copyOf(initialize(), finalizer, 0);
        NativeRoutine f = NativeRoutine.ofWords();
        writer.appendText(f, type, List.of(f.constant(START_TOOL)), f.argument(1));
        f.returns(tool);
        return f.install();
    }

    /** {@code initialize(lookup, device, data)} writes the address of the runtime's ompt_set_callback, or 0. */
    private long initialize() throws NativeException {
        Map<Integer, Long> callbacks = Map.of(
                PARALLEL_BEGIN, parallelBegin(),
                PARALLEL_END, copying(PARALLEL_END),
                IMPLICIT_TASK, implicitTask(),
                WORK, copying(WORK, /* kind */ 0, /* endpoint */ 1, /* count */ 4),
                SYNC_REGION, copying(SYNC_REGION, /* kind */ 0, /* endpoint */ 1, /* parallel */ 2));
        NativeRoutine f = NativeRoutine.ofWords();
        Value setCallback = f.argument(0).call(f.constant(Libc.strdup("ompt_set_callback")));
        writer.append(f, type, f.constant(INITIALIZE), setCallback);
        f.when(setCallback.is(0), () -> f.returns(0));
        callbacks.forEach((event, callback) -> setCallback.call(f.constant(event), f.constant(callback)));
        f.returns(1);
        return f.install();
    }

    /** {@code (task, frame, parallel, parallelism, flags, code)} writes the region's id, the parallelism and the code. */
    private long parallelBegin() throws NativeException {
        NativeRoutine f = NativeRoutine.ofWords();
        Value region = writer.newId(f);
        f.argument(2).putWord(0, region);
        writer.append(f, type, f.constant(PARALLEL_BEGIN), region, f.argument(3), f.argument(5));
        return f.install();
    }

    /** {@code (endpoint, parallel, task, teamSize, index, flags)} writes the region's id and all but the pointers. */
    private long implicitTask() throws NativeException {
        NativeRoutine f = NativeRoutine.ofWords();
        Value endpoint = f.argument(0).asInt();
        Value parallel = f.argument(1);
        Value region = f.variable(f.constant(0));
        f.when(endpoint.is(SCOPE_BEGIN), () -> f.when(parallel.isNot(0), () -> region.assign(parallel.wordAt(0))));
        writer.append(
                f, type, f.constant(IMPLICIT_TASK), region, endpoint, f.argument(3), f.argument(4), f.argument(5));
        return f.install();
    }

    private long copying(int event, int... arguments) throws NativeException {
        NativeRoutine f = NativeRoutine.ofWords();
        List<Value> words = new ArrayList<>(List.of(f.constant(event)));
        IntStream.of(arguments).mapToObj(f::argument).forEach(words::add);
        writer.append(f, type, words.toArray(Value[]::new));
        return f.install();
    }
}
