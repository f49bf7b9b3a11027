package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.List;

/** Takes the slot for a tracer in libroctx64, the roctx that predates rocprofiler-sdk and that programs still link to. */
public final class RoctxHook extends Tracer {
    private static final List<String> FILES = List.of("libroctx64.so.4", "libroctx64.so");
    private static final int CHECKED_VERSION = 4;
    private static final long ATTACH_SECONDS = 5;

    // roctx_api_data_t
    private static final int MESSAGE = 0;
    private static final int RANGE_ID = 8;

    private final MergingSink sink;
    private final boolean required;

    /** The library is not required where rocprofiler-sdk, which has a roctx of its own, is in use. */
    public RoctxHook(MergingSink sink, boolean required) {
        super("roctx", sink.recording(), ATTACH_SECONDS);
        this.sink = sink;
        this.required = required;
    }

    @Override
    protected void attach() throws NativeException {
        SharedLibrary library = required ? SharedLibrary.open(FILES) : SharedLibrary.find(FILES);
        if (library == null) {
            return;
        }
        int major = library.function("roctx_version_major").invokeInt(new Object[0]);
        String version = major + "." + library.function("roctx_version_minor").invokeInt(new Object[0]);
        if (major != CHECKED_VERSION) {
            throw library.unknownLayout(version, String.valueOf(CHECKED_VERSION));
        }
        Function register = library.function("roctxRegisterTracerCallback");
        describe("roctx", version, Pointer.nativeValue(register));
        register.invokeVoid(new Object[] {callback()});
    }

    /** {@code (domain, operation, data)}. Without data the library asks whether to report, and 0 means yes. */
    private long callback() throws NativeException {
        int type = sink.addReader(this, new Markers(sink));
        NativeRoutine f = NativeRoutine.ofWords();
        Value data = f.argument(2);
        f.when(data.is(0), () -> f.returns(0));
        Markers.append(f, sink.writer(), type, f.argument(1).asInt(), data.wordAt(RANGE_ID), data.plus(MESSAGE));
        return f.install();
    }
}
