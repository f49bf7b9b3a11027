package dev.rocprofsys.nativebridge.rocprofiler;

import com.sun.jna.Native;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.rocm.KernelNames;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The symbols of the loaded kernels, by the SDK's ids. A library such as rocBLAS loads tens of thousands with long names,
 * and runs few of them, so the text waits outside the heap.
 */
final class KernelSymbols {
    private static final int MAX_REMEMBERED_NAMES = 4096;

    private final KernelNames names;
    private final Map<Long, Long> symbolById = new HashMap<>();
    private final Map<Long, Name> nameById = new HashMap<>();

    /** The ids of unloaded kernels, oldest first. A kernel's counters may be reported just after its code is unloaded. */
    private final Deque<Long> unloaded = new ArrayDeque<>();

    KernelSymbols(KernelNames names) {
        this.names = names;
    }

    /** A symbol of null says that the kernel is unloaded. */
    void set(long id, @Nullable String symbol) {
        if (symbol != null) {
            forget(id);
            symbolById.put(id, Libc.strdup(symbol));
        } else if (unloaded.add(id) && unloaded.size() > MAX_REMEMBERED_NAMES) {
            forget(unloaded.remove());
        }
    }

    Name nameOf(long id) {
        if (nameById.size() == MAX_REMEMBERED_NAMES) {
            nameById.clear();
        }
        return nameById.computeIfAbsent(
                id, unknown -> names.of(RawMemory.textAt(symbolById.getOrDefault(unknown, 0L), "kernel")));
    }

    private void forget(long id) {
        nameById.remove(id);
        Long symbol = symbolById.remove(id);
        if (symbol != null) {
            Native.free(symbol);
        }
    }
}
