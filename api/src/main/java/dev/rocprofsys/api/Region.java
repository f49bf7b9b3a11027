package dev.rocprofsys.api;

import org.jspecify.annotations.Nullable;

/**
 * An open slice on the thread that called {@link Profiler#region}. It is of no use after {@link #close}: the object
 * may then stand for a later region.
 */
public interface Region extends AutoCloseable {
    /** Attaches a value to the slice. The last value of a key wins. Calls from other threads are ignored. */
    Region annotate(String key, long value);

    /** See {@link #annotate(String, long)}. */
    Region annotate(String key, double value);

    /** See {@link #annotate(String, long)}. */
    Region annotate(String key, boolean value);

    /** See {@link #annotate(String, long)}. */
    Region annotate(String key, @Nullable String value);

    /** Ends the slice, and any that are still open inside it. */
    @Override
    void close();
}
