package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Takes the slot for a tracer in HIP 5.7 and 6, which have no rocprofiler-sdk that we can use. */
public final class HipHook extends Tracer {
    private static final List<String> FILES =
            List.of("libamdhip64.so", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so.7");
    private static final long ATTACH_SECONDS = 5;
    private static final int WANTED = 0;
    private static final int UNWANTED = -1;

    // activity_domain_t
    private static final int DEVICE_WORK = 2;
    private static final int CALL = 3;

    // hip_api_data_t
    private static final int CORRELATION_ID = 0;
    private static final int ARGUMENTS = 16;

    // hip_api_trace_data_t, counting from the end of the hip_api_data_t that it starts with.
    private static final int PHASE_ENTER = 16;
    private static final int PHASE_EXIT = 24;

    private final MergingSink sink;
    private final Set<RocmDomain> domains;
    private final Launches launches;

    public HipHook(MergingSink sink, Set<RocmDomain> domains) {
        super("HIP", sink.recording(), ATTACH_SECONDS);
        this.sink = sink;
        this.domains = domains;
        this.launches = new Launches(recording.losses());
    }

    @Override
    protected void attach() throws NativeException {
        SharedLibrary library = SharedLibrary.open(FILES);
        String version = versionOf(library);
        int callDataBytes = callDataBytes(library, version);
        Function register = library.function("hipRegisterTracerCallback");

        // The callback takes a domain, an operation and the operation's data.
        NativeRoutine f = NativeRoutine.ofWords();
        if (domains.contains(RocmDomain.HIP_CALLS)) {
            followCalls(f, library, callDataBytes);
        }
        followDeviceWork(f, library);
        f.returns(UNWANTED);
        describe("hip", version, Pointer.nativeValue(register));
        register.invokeVoid(new Object[] {f.install()});
    }

    /** Each call has a hip_api_trace_data_t on the stack, in which the tracer names the callbacks for its two phases. */
    private void followCalls(NativeRoutine f, SharedLibrary library, int callDataBytes) throws NativeException {
        Function nameOfCall = library.function("hipApiName");
        IntFunction<String> names = number -> RawMemory.textAt(nameOfCall.invokeLong(new Object[] {number}), "unknown");
        int type = sink.addReader(
                this, new RuntimeCalls(sink, Categories.ROCM_HIP_API, RuntimeCalls.Layout.HOOK, launches, names));
        RecordWriter writer = sink.writer();

        NativeRoutine enter = NativeRoutine.ofWords();
        List<Value> words = List.of(enter.argument(1).wordAt(CORRELATION_ID), enter.argument(0));
        writer.append(
                enter, type, words, enter.argument(1).plus(ARGUMENTS), enter.constant(RuntimeCalls.ARGUMENT_BYTES));
        NativeRoutine exit = NativeRoutine.ofWords();
        writer.append(exit, type, exit.argument(1).wordAt(CORRELATION_ID));

        Value onEnter = f.constant(enter.install());
        Value onExit = f.constant(exit.install());
        f.when(f.argument(0).asInt().is(CALL), () -> {
            Value data = f.argument(2);
            data.putWord(CORRELATION_ID, writer.newId(f));
            data.putWord(callDataBytes + PHASE_ENTER, onEnter);
            data.putWord(callDataBytes + PHASE_EXIT, onExit);
            f.returns(WANTED);
        });
    }

    /** Without data, the runtime only asks whether to time a command. */
    private void followDeviceWork(NativeRoutine f, SharedLibrary library) throws NativeException {
        int type = sink.addReader(this, new HipActivity(sink, library, launches));
        RecordWriter writer = sink.writer();
        Value data = f.argument(2);
        HipActivity.OPERATIONS.forEach((domain, operation) -> {
            if (domains.contains(domain)) {
                f.when(
                        f.argument(0).asInt().is(DEVICE_WORK),
                        () -> f.when(f.argument(1).asInt().is(operation), () -> {
                            f.when(data.isNot(0), () -> HipActivity.append(f, writer, type, operation, data));
                            f.returns(WANTED);
                        }));
            }
        });
    }

    /**
     * The size of hip_api_data_t. We write behind that struct, so a guess would corrupt the caller's stack. Its largest
     * member holds a hipDeviceProp_t, which is part of HIP's ABI and so the same throughout a major version.
     */
    private static int callDataBytes(SharedLibrary library, String version) throws NativeException {
        if (version.equals("5.7")) {
            return 840;
        }
        if (version.startsWith("6.")) {
            return 1520;
        }
        throw library.unknownLayout(
                version, "5.7 and 6. A later HIP is traced through rocprofiler-sdk 1, which is missing");
    }

    private static String versionOf(SharedLibrary library) throws NativeException {
        int[] version = new int[1];
        int status = library.function("hipRuntimeGetVersion").invokeInt(new Object[] {version});
        if (status != 0) {
            throw new NativeException("hipRuntimeGetVersion of " + library.name() + " returned " + status);
        }
        return version[0] / 10_000_000 + "." + version[0] / 100_000 % 100;
    }
}
