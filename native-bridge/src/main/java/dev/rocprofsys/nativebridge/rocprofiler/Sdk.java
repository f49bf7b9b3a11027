package dev.rocprofsys.nativebridge.rocprofiler;

import com.sun.jna.Function;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The library. The names of its functions are given without the prefix {@code rocprofiler_}. */
final class Sdk {
    static final String FILE = "librocprofiler-sdk.so.1";

    // rocprofiler_status_t
    static final int SUCCESS = 0;
    static final int CONTEXT_BUSY = 9;
    static final int CONFIGURATION_LOCKED = 16;
    static final int HSA_NOT_LOADED = 22;
    static final int OUT_OF_RESOURCES = 29;

    /** Before version 1, a correlation id was shorter, which moved the fields of every record. */
    private static final int MAJOR_VERSION = 1;

    private static final int MAX_KINDS = 256;

    final SharedLibrary library;
    final String version;

    private Sdk(SharedLibrary library) throws NativeException {
        this.library = library;
        int[][] numbers = new int[3][1];
        require("get_version", numbers[0], numbers[1], numbers[2]);
        this.version = numbers[0][0] + "." + numbers[1][0] + "." + numbers[2][0];
        if (numbers[0][0] != MAJOR_VERSION) {
            throw library.unknownLayout(version, String.valueOf(MAJOR_VERSION));
        }
    }

    /** Returns null if it is not installed. */
    static @Nullable Sdk find() throws NativeException {
        SharedLibrary library = SharedLibrary.find(List.of(FILE));
        return library == null ? null : new Sdk(library);
    }

    Function function(String name) throws NativeException {
        return library.function("rocprofiler_" + name);
    }

    int call(String name, @Nullable Object... arguments) throws NativeException {
        return function(name).invokeInt(arguments);
    }

    void require(String name, @Nullable Object... arguments) throws NativeException {
        int status = call(name, arguments);
        if (status != SUCCESS) {
            throw failure(name, status);
        }
    }

    NativeException failure(String name, int status) throws NativeException {
        long text = function("get_status_string").invokeLong(new Object[] {status});
        return new NativeException("rocprofiler_" + name + " failed: " + RawMemory.textAt(text, "status " + status));
    }

    long newContext() throws NativeException {
        long[] context = new long[1];
        require("create_context", (Object) context);
        return context[0];
    }

    /** The number of a rocprofiler_callback_tracing_kind_t, such as {@code HIP_RUNTIME_API}. Releases have renumbered them. */
    int kind(String name) throws NativeException {
        long[] text = new long[1];
        for (int kind = 1; kind < MAX_KINDS; kind++) {
            if (call("query_callback_tracing_kind_name", kind, text, new long[1]) == SUCCESS
                    && RawMemory.textAt(text[0], "").endsWith(name)) {
                return kind;
            }
        }
        throw new NativeException(library.name() + " cannot trace " + name);
    }

    IntFunction<String> operationNames(int kind) throws NativeException {
        Function query = function("query_callback_tracing_kind_operation_name");
        return operation -> {
            long[] text = new long[1];
            query.invokeInt(new Object[] {kind, operation, text, new long[1]});
            return RawMemory.textAt(text[0], "unknown");
        };
    }
}
