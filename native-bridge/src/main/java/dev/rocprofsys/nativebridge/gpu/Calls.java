package dev.rocprofsys.nativebridge.gpu;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Calls into a management library. Each function returns a status and writes its result to {@link #out}, which is far
 * larger than any struct, so that a version with larger structs still writes within it.
 */
final class Calls {
    /** The room that is offered for a name. */
    static final int TEXT_BYTES = 256;

    private static final int OUT_BYTES = 64 << 10;

    /** Holds every field that is read. */
    static final int RESULT_BYTES = 512;

    final Memory out = new Memory(OUT_BYTES);

    private final SharedLibrary library;
    private final Set<Integer> unsupported;
    private final Map<String, Function> functions = new HashMap<>();

    /** {@code unsupported} has the statuses by which the library says that a card lacks something. */
    Calls(SharedLibrary library, Set<Integer> unsupported) {
        this.library = library;
        this.unsupported = unsupported;
        out.clear();
    }

    boolean has(String symbol) {
        return library.optionalFunction(symbol) != null;
    }

    /** Tells whether the card has what was asked for. Fields that the call leaves alone then read as NaN. */
    boolean query(String symbol, Object... arguments) throws NativeException {
        int status = invoke(symbol, arguments);
        if (status != 0 && !unsupported.contains(status)) {
            throw failure(symbol, status);
        }
        return status == 0;
    }

    void require(String symbol, Object... arguments) throws NativeException {
        int status = invoke(symbol, arguments);
        if (status != 0) {
            throw failure(symbol, status);
        }
    }

    /** The text that a call writes, or an empty one if it fails. No name is worth giving up the counters for. */
    String text(String symbol, Object... arguments) {
        try {
            require(symbol, arguments);
            return out.getByte(0) == -1 ? "" : out.getString(0, "UTF-8").strip();
        } catch (NativeException e) {
            return "";
        }
    }

    // The libraries, too, mark a missing value by setting all its bits.

    double u32(int offset) {
        int value = out.getInt(offset);
        return value == -1 ? Double.NaN : (double) Integer.toUnsignedLong(value);
    }

    double i64(int offset) {
        long value = out.getLong(offset);
        return value == -1 ? Double.NaN : (double) value;
    }

    /** Reads a count of devices, which decides what indices are passed back. One too large would crash the JVM. */
    int count(int offset) throws NativeException {
        int count = out.getInt(offset);
        if (count < 0 || count > Gpu.MAX_COUNT) {
            throw new NativeException(library.name() + " reports " + count + " devices");
        }
        return count;
    }

    private int invoke(String symbol, Object[] arguments) throws NativeException {
        Function function = functions.get(symbol);
        if (function == null) {
            function = library.function(symbol);
            functions.put(symbol, function);
        }
        out.setMemory(0, RESULT_BYTES, (byte) -1);
        return function.invokeInt(arguments);
    }

    private static NativeException failure(String symbol, int status) {
        return new NativeException(symbol + " returned status " + status);
    }
}
