package dev.rocprofsys.api;

import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The agent's token for an open slice. A thread cycles through a few tokens at each depth, so handles are cached and a
 * region allocates nothing. Escape analysis would not do: the exception path of try-with-resources defeats it.
 */
record RegionHandle(long token) implements Region {
    static final RegionHandle IGNORED = new RegionHandle(0);

    static Region of(long token) {
        if (token == 0) {
            return IGNORED;
        }
        // Handles are immutable, so a race between threads costs an allocation and nothing else.
        int slot = (int) token & (Cache.HANDLES.length - 1);
        RegionHandle handle = Cache.HANDLES[slot];
        if (handle == null || handle.token != token) {
            handle = new RegionHandle(token);
            Cache.HANDLES[slot] = handle;
        }
        return handle;
    }

    @Override
    public Region annotate(String key, long value) {
        ObjLongConsumer<String> annotations = annotations();
        if (annotations != null) {
            annotations.accept(key, value);
        }
        return this;
    }

    @Override
    public Region annotate(String key, double value) {
        ObjDoubleConsumer<String> annotations = annotations();
        if (annotations != null) {
            annotations.accept(key, value);
        }
        return this;
    }

    @Override
    public Region annotate(String key, boolean value) {
        return annotateObject(key, value);
    }

    @Override
    public Region annotate(String key, @Nullable String value) {
        return annotateObject(key, value);
    }

    @Override
    public void close() {
        Agent agent = token == 0 ? null : Profiler.agent();
        if (agent != null) {
            agent.end().accept(token);
        }
    }

    private Region annotateObject(String key, @Nullable Object value) {
        BiConsumer<String, @Nullable Object> annotations = annotations();
        if (annotations != null) {
            annotations.accept(key, value);
        }
        return this;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T> @Nullable T annotations() {
        Agent agent = token == 0 ? null : Profiler.agent();
        return agent == null ? null : (T) agent.annotations().apply(token);
    }

    /** A class of its own, so that the array exists only under the agent. */
    private static final class Cache {
        static final @Nullable RegionHandle[] HANDLES = new RegionHandle[1 << 16];
    }
}
