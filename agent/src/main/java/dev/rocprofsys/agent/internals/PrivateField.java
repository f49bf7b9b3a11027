package dev.rocprofsys.agent.internals;

import dev.rocprofsys.core.Privileged;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** A field of the JDK's or a library's objects. Reflection would need each module opened. */
public final class PrivateField {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Weak, as the class may belong to a class loader that the application discards. */
    private final WeakReference<Class<?>> owner;

    private final long offset;
    private final boolean isBoolean;

    private PrivateField(Field field) {
        this.owner = new WeakReference<>(field.getDeclaringClass());
        this.offset = UNSAFE.objectFieldOffset(field);
        this.isBoolean = field.getType() == boolean.class;
    }

    /** A field that a class of {@code java.base} must have. The exception switches the calling probe off. */
    public static PrivateField ofJdk(String className, String name) {
        Class<?> type = Class.forName(Object.class.getModule(), className);
        PrivateField field = type == null ? null : find(type, name);
        if (field == null) {
            throw new UnsupportedOperationException("this JDK has no field " + className + "." + name);
        }
        return field;
    }

    /** The reference or boolean field of that name in the class or a superclass. */
    public static @Nullable PrivateField find(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : declaredBy(owner)) {
                if (field.getName().equals(name) && isReadable(field)) {
                    return new PrivateField(field);
                }
            }
        }
        return null;
    }

    /** A security manager would otherwise ask the application's frames for the permission too. */
    public static Field[] declaredBy(Class<?> type) {
        return new Privileged<Field[]>() {
            @Override
            public Field[] run() {
                return type.getDeclaredFields();
            }
        }.call();
    }

    public static @Nullable PrivateField of(Field field) {
        return isReadable(field) ? new PrivateField(field) : null;
    }

    /** For a field that is read too seldom to be worth remembering. Null if there is none. */
    public static @Nullable Object read(Object object, String name) {
        PrivateField field = find(object.getClass(), name);
        return field == null ? null : field.of(object);
    }

    /** Null if the object has no such field. */
    public @Nullable Object of(@Nullable Object object) {
        Class<?> type = owner.get();
        if (type == null || !type.isInstance(object)) {
            return null;
        }
        return isBoolean ? (Object) UNSAFE.getBoolean(object, offset) : UNSAFE.getReferenceAcquire(object, offset);
    }

    /** As {@link #of}, for a reference field of an object that is known to have it. */
    public @Nullable Object ofOwner(Object owner) {
        return UNSAFE.getReference(owner, offset);
    }

    /** Does nothing unless the object's own class has a field of that name, and of just the value's type. */
    static void replace(Object object, String name, Object value) {
        for (Field field : declaredBy(object.getClass())) {
            if (field.getName().equals(name) && field.getType() == value.getClass() && isReadable(field)) {
                UNSAFE.putReferenceVolatile(object, UNSAFE.objectFieldOffset(field), value);
            }
        }
    }

    private static boolean isReadable(Field field) {
        Class<?> type = field.getType();
        return (!type.isPrimitive() || type == boolean.class) && !Modifier.isStatic(field.getModifiers());
    }
}
