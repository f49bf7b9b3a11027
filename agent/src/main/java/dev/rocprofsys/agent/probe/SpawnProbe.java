package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.Interceptor;
import dev.rocprofsys.agent.site.Intercept;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a child's command and environment be replaced, below {@link ProcessBuilder}, whose own copies the application can
 * see.
 */
@Intercept("java/lang/ProcessImpl.start(")
public final class SpawnProbe extends Interceptor {
    private volatile @Nullable Consumer<@Nullable Object[]> editor;

    /** The editor changes the arguments of {@code ProcessImpl.start} in place. */
    public void editWith(Consumer<@Nullable Object[]> value) {
        editor = value;
    }

    @Override
    public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> intercept(
            Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments) {
        Consumer<@Nullable Object[]> current = editor;
        if (current != null) {
            current.accept(arguments);
        }
        return null;
    }
}
