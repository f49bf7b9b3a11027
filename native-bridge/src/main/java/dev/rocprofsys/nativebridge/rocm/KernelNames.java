package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import com.sun.jna.Native;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the symbols of kernels into the names that their source has. */
public final class KernelNames {
    private static final int MAX_REMEMBERED = 1024;

    /** The symbol of a kernel's descriptor, which is what the loader reports, ends so. */
    private static final String DESCRIPTOR = ".kd";

    private final MergingSink sink;
    private final @Nullable Function demangle;
    private final Map<String, Name> bySymbol = new HashMap<>();

    /** The library is any that depends on the C++ library. */
    public KernelNames(MergingSink sink, SharedLibrary library) {
        this.sink = sink;
        this.demangle = library.optionalFunction("__cxa_demangle");
    }

    public Name of(String symbol) {
        if (bySymbol.size() == MAX_REMEMBERED) {
            bySymbol.clear();
        }
        return bySymbol.computeIfAbsent(symbol, unknown -> sink.name(demangled(unknown)));
    }

    private String demangled(String symbol) {
        String name = symbol.endsWith(DESCRIPTOR) ? symbol.substring(0, symbol.length() - DESCRIPTOR.length()) : symbol;
        // A plain name such as "f" would be taken for a type.
        if (demangle != null && name.startsWith("_Z")) {
            long plain = demangle.invokeLong(new Object[] {name, null, null, null});
            name = RawMemory.textAt(plain, name);
            Native.free(plain);
        }
        return name.substring(0, Math.min(name.length(), Name.MAX_LENGTH));
    }
}
