package dev.rocprofsys.nativebridge.opencl;

import com.sun.jna.Native;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * LWJGL 3. Its overloads for buffers call an {@code ncl} method, which has the C parameters and takes addresses. Those
 * for Java arrays call the driver themselves, and leave out the counts that they can work out.
 */
final class Lwjgl implements JavaBinding {
    private final Method allocate;
    private final Method address;

    Lwjgl(Class<?> owner) throws ReflectiveOperationException {
        Class<?> pointers = Class.forName("org.lwjgl.PointerBuffer", false, owner.getClassLoader());
        allocate = pointers.getMethod("allocateDirect", int.class);
        address = pointers.getMethod("address");
    }

    @Override
    public @Nullable ClSignature signatureOf(String method, String descriptor) {
        if (method.startsWith("ncl") || method.equals("clFinish")) {
            return ClSignature.of(method.substring(method.indexOf("cl")));
        }
        ClSignature signature = descriptor.contains("[") ? ClSignature.of(method) : null;
        if (signature != null && signature.parameters().contains("ptr")) {
            signature = signature.without("size");
        }
        return signature == null ? null : signature.without("num_events_in_wait_list");
    }

    @Override
    public long handleOf(Object value) {
        return (Long) value;
    }

    @Override
    public long[] sizesIn(Object array, int count) throws ReflectiveOperationException {
        long start = addressOf(array);
        long[] sizes = new long[count];
        for (int i = 0; i < count; i++) {
            sizes[i] = RawMemory.longAt(start + (long) i * Long.BYTES);
        }
        return sizes;
    }

    @Override
    public Object newEventHolder(@Nullable Object absent) throws ReflectiveOperationException {
        return absent instanceof Long ? (Object) RawMemory.copyOf(0) : allocate.invoke(null, 1);
    }

    @Override
    public long eventIn(Object holder) throws ReflectiveOperationException {
        return RawMemory.longAt(addressOf(holder));
    }

    @Override
    public Object profilingProperties(@Nullable Object list) {
        if (list instanceof Long start) {
            return RawMemory.copyOf(JavaBinding.withProfiling(propertiesAt(start)));
        }
        long[] given = list == null ? new long[] {0} : (long[]) list;
        // LWJGL throws at a list that does not end in 0, and must go on doing so.
        return given.length > 0 && given[given.length - 1] == 0 ? JavaBinding.withProfiling(given) : given;
    }

    @Override
    public void dispose(Object argument) {
        if (argument instanceof Long memory) {
            Native.free(memory);
        }
    }

    private long addressOf(Object pointer) throws ReflectiveOperationException {
        return pointer instanceof Long plain ? plain : (Long) address.invoke(pointer);
    }

    private static long[] propertiesAt(long start) {
        long[] list = {};
        for (long at = start; at != 0 && RawMemory.longAt(at) != 0; at += 2 * Long.BYTES) {
            list = Arrays.copyOf(list, list.length + 2);
            list[list.length - 2] = RawMemory.longAt(at);
            list[list.length - 1] = RawMemory.longAt(at + Long.BYTES);
        }
        return list;
    }
}
