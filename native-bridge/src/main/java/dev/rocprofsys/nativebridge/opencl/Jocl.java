package dev.rocprofsys.nativebridge.opencl;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** org.jocl.CL, whose methods have the C functions' parameters, with an object for each handle. */
final class Jocl implements JavaBinding {
    private final Field pointer;
    private final Field buffer;
    private final Constructor<?> event;
    private final ClassLoader loader;

    Jocl(Class<?> owner) throws ReflectiveOperationException {
        loader = owner.getClassLoader();
        Class<?> base = Class.forName("org.jocl.NativePointerObject", false, loader);
        pointer = base.getDeclaredField("nativePointer");
        buffer = base.getDeclaredField("buffer");
        event = Class.forName("org.jocl.cl_event", false, loader).getConstructor();
        pointer.setAccessible(true);
        buffer.setAccessible(true);
        // Spares each call the check of who is calling.
        event.setAccessible(true);
    }

    @Override
    public @Nullable ClSignature signatureOf(String method, String descriptor) {
        return ClSignature.of(method);
    }

    @Override
    public long handleOf(Object value) throws IllegalAccessException {
        return pointer.getLong(value);
    }

    @Override
    public long[] sizesIn(Object array, int count) {
        return Arrays.copyOf((long[]) array, count);
    }

    @Override
    public Object newEventHolder(@Nullable Object absent) throws ReflectiveOperationException {
        return event.newInstance();
    }

    @Override
    public long eventIn(Object holder) throws IllegalAccessException {
        return handleOf(holder);
    }

    @Override
    public Object profilingProperties(@Nullable Object list) throws ReflectiveOperationException {
        long[] given = list == null ? new long[0] : ((LongBuffer) buffer.get(list)).array();
        Object copy = Class.forName("org.jocl.cl_queue_properties", false, loader)
                .getConstructor()
                .newInstance();
        buffer.set(copy, LongBuffer.wrap(JavaBinding.withProfiling(given)));
        return copy;
    }
}
