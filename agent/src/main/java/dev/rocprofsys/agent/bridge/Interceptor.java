package dev.rocprofsys.agent.bridge;

import java.lang.invoke.MethodHandle;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Sees whole calls, and may change them. That boxes their arguments, so it suits only methods that take a while. */
public abstract class Interceptor extends Hook {
    /**
     * Runs before the method.
     *
     * @param method the name and descriptor
     * @param arguments what the method will get, after any changes
     * @return what is to be given the boxed result and the exception, or null
     */
    public abstract @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> intercept(
            Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments)
            throws ReflectiveOperationException;

    /**
     * What is to run in place of the method, or null. It takes the receiver, or else the first argument. The {@code
     * call} that {@link #intercept} returned is given its outcome, and returns the method's result.
     */
    public @Nullable MethodHandle standIn(Object call) {
        return null;
    }
}
