package dev.rocprofsys.agent.task;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Reads a field of the JDK's or a library's executors. Reflection would need each module opened. */
public final class PrivateField {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Weak, as a wrapper's class may belong to a class loader that the application discards. */
    private final WeakReference<Class<?>> owner;

    private final long offset;

    private PrivateField(Field field) {
        this.owner = new WeakReference<>(field.getDeclaringClass());
        this.offset = UNSAFE.objectFieldOffset(field);
    }

    /** The reference field of that name in the class or a superclass. */
    public static @Nullable PrivateField find(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            PrivateField field = declaredBy(owner, name);
            if (field != null) {
                return field;
            }
        }
        return null;
    }

    static @Nullable PrivateField declaredBy(Class<?> owner, String name) {
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().equals(name)
                    && !field.getType().isPrimitive()
                    && !Modifier.isStatic(field.getModifiers())) {
                return new PrivateField(field);
            }
        }
        return null;
    }

    /** For a field that is read too seldom to be worth remembering. Null if there is none. */
    public static @Nullable Object read(Object object, String name) {
        PrivateField field = find(object.getClass(), name);
        return field == null ? null : field.of(object);
    }

    /** Null if the object has no such field. */
    public @Nullable Object of(Object object) {
        Class<?> type = owner.get();
        return type != null && type.isInstance(object) ? UNSAFE.getReferenceAcquire(object, offset) : null;
    }
}
