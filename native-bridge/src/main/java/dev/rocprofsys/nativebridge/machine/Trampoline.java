package dev.rocprofsys.nativebridge.machine;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.SymbolProvider;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.Map;

/**
 * Calls any C function that takes up to four words and returns an int. JNA's {@link Function} would box each argument
 * and describe the call to libffi anew, which costs a thread that wakes 20 times a second more than the call itself.
 */
public final class Trampoline {
    private static boolean bound;

    private Trampoline() {}

    /** Must precede the first {@link #call}. */
    public static synchronized void bind() throws NativeException {
        if (!bound) {
            NativeRoutine f = NativeRoutine.ofWords();
            f.returns(f.argument(0).call(f.argument(1), f.argument(2), f.argument(3), f.argument(4)));
            long address = f.install();
            SymbolProvider only = (library, name, parent) -> address;
            Native.register(Trampoline.class, NativeLibrary.getProcess(Map.of(Library.OPTION_SYMBOL_PROVIDER, only)));
            bound = true;
        }
    }

    public static native int call(long function, long first, long second, long third, long fourth);
}
