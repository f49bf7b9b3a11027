package dev.rocprofsys.agent.operation;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a public method by its name, on objects of a library that the agent does not link against. */
final class Getter extends ClassValue<Optional<Method>> {
    private static final Object[] NO_ARGUMENTS = {};

    private final String name;
    private final Class<?>[] parameters;

    Getter(String name, Class<?>... parameters) {
        this.name = name;
        this.parameters = parameters;
    }

    boolean appliesTo(Object target) {
        return get(target.getClass()).isPresent();
    }

    /** Null if there is no such method, or if it throws, as those of a request that has been recycled do. */
    @Nullable
    Object of(@Nullable Object target) {
        return with(target, NO_ARGUMENTS);
    }

    @Nullable
    Object with(@Nullable Object target, Object[] arguments) {
        Method method = target == null ? null : get(target.getClass()).orElse(null);
        try {
            return method == null ? null : method.invoke(target, arguments);
        } catch (ReflectiveOperationException refused) {
            return null;
        }
    }

    String textOf(@Nullable Object target) {
        return of(target) instanceof String text ? text : "";
    }

    int numberOf(@Nullable Object target) {
        return of(target) instanceof Integer number ? number : 0;
    }

    /** Finds the method in a type that anybody may use, which the object's own class seldom is. */
    @Override
    protected Optional<Method> computeValue(Class<?> type) {
        Optional<Method> found = Optional.empty();
        for (Class<?> implemented : type.getInterfaces()) {
            found = found.isPresent() ? found : get(implemented);
        }
        if (found.isEmpty() && type.getSuperclass() != null) {
            found = get(type.getSuperclass());
        }
        return found.isPresent() || !isOpenToAll(type) ? found : declaredIn(type);
    }

    private static boolean isOpenToAll(Class<?> type) {
        return Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName());
    }

    private Optional<Method> declaredIn(Class<?> type) {
        try {
            return Optional.of(type.getMethod(name, parameters));
        } catch (NoSuchMethodException | LinkageError absent) {
            return Optional.empty();
        }
    }
}
