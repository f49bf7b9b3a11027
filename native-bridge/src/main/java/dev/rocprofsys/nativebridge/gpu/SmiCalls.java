package dev.rocprofsys.nativebridge.gpu;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.machine.Trampoline;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Calls into a management library. Each function returns a status and writes its result to {@link #out}, which is far
 * larger than any struct, so that a version with larger structs still writes within it.
 */
final class SmiCalls {
    /** The room that is offered for a name. */
    static final int TEXT_BYTES = 256;

    private static final int OUT_BYTES = 64 << 10;

    private final Memory memory = new Memory(OUT_BYTES);

    /** The address of the result. */
    final long out = Pointer.nativeValue(memory);

    final ByteBuffer result = memory.getByteBuffer(0, OUT_BYTES).order(ByteOrder.nativeOrder());

    private final SharedLibrary library;
    private final Set<Integer> unsupported;
    private final Map<String, Long> functions = new HashMap<>();

    /** {@code unsupported} has the statuses by which the library says that a card lacks something. */
    SmiCalls(SharedLibrary library, Set<Integer> unsupported) throws NativeException {
        this.library = library;
        this.unsupported = unsupported;
        memory.clear();
        Trampoline.bind();
    }

    boolean has(String symbol) {
        return library.optionalFunction(symbol) != null;
    }

    /** Tells whether the card has what was asked for. A number that the call leaves alone then reads as NaN. */
    boolean query(String symbol, long... arguments) throws NativeException {
        result.putLong(0, -1).putLong(Long.BYTES, -1);
        return update(symbol, arguments);
    }

    /** As {@link #query}, for a function that also reads the struct that it fills. */
    boolean update(String symbol, long... arguments) throws NativeException {
        int status = invoke(symbol, arguments);
        if (status != 0 && !unsupported.contains(status)) {
            throw failure(symbol, status);
        }
        return status == 0;
    }

    void require(String symbol, long... arguments) throws NativeException {
        result.putLong(0, -1).putLong(Long.BYTES, -1);
        int status = invoke(symbol, arguments);
        if (status != 0) {
            throw failure(symbol, status);
        }
    }

    /** The text that a call writes, or an empty one if it fails. No name is worth giving up the counters for. */
    String text(String symbol, long... arguments) {
        return succeeds(symbol, arguments) && result.get(0) != -1
                ? memory.getString(0, "UTF-8").strip()
                : "";
    }

    /** The word that a call writes, or -1 if it fails. */
    long word(String symbol, long... arguments) {
        return succeeds(symbol, arguments) ? result.getLong(0) : -1;
    }

    // The libraries, too, mark a missing value by setting all its bits.

    double u32(int offset) {
        int value = result.getInt(offset);
        return value == -1 ? Double.NaN : (double) Integer.toUnsignedLong(value);
    }

    double i64(int offset) {
        long value = result.getLong(offset);
        return value == -1 ? Double.NaN : (double) value;
    }

    /** Reads a count of devices, which decides what indices are passed back. One too large would crash the JVM. */
    int count() throws NativeException {
        int count = result.getInt(0);
        if (count < 0 || count > GpuDevice.MAX_COUNT) {
            throw new NativeException(library.name() + " reports " + count + " devices");
        }
        return count;
    }

    /** The first three numbers of the result. */
    String version() {
        return result.getInt(0) + "." + result.getInt(4) + "." + result.getInt(8);
    }

    private boolean succeeds(String symbol, long[] arguments) {
        try {
            require(symbol, arguments);
            return true;
        } catch (NativeException e) {
            return false;
        }
    }

    private int invoke(String symbol, long[] arguments) throws NativeException {
        Long function = functions.get(symbol);
        if (function == null) {
            function = Pointer.nativeValue(library.function(symbol));
            functions.put(symbol, function);
        }
        long[] four = Arrays.copyOf(arguments, 4);
        return Trampoline.call(function, four[0], four[1], four[2], four[3]);
    }

    private static NativeException failure(String symbol, int status) {
        return new NativeException(symbol + " returned status " + status);
    }
}
