package dev.rocprofsys.api;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds regions, marks and counters to the trace. No method throws or blocks. A call with a null or empty name is
 * ignored.
 *
 * <pre>{@code
 * try (Region region = Profiler.region("load")) {
 *     region.annotate("rows", load());
 * }
 * }</pre>
 */
public final class Profiler {
    private static final @Nullable Agent AGENT = Agent.find();

    private Profiler() {}

    /** Opens a slice of category {@code user} on this thread. */
    public static Region region(String name) {
        return AGENT == null
                ? RegionHandle.IGNORED
                : RegionHandle.of(AGENT.begin().applyAsLong(null, name));
    }

    /** Opens a slice of the given category on this thread. */
    public static Region region(String category, String name) {
        return AGENT == null
                ? RegionHandle.IGNORED
                : RegionHandle.of(AGENT.begin().applyAsLong(category, name));
    }

    /** Opens a slice where a try-with-resources block does not fit. */
    public static void pushRegion(String name) {
        if (AGENT != null) {
            AGENT.push().accept(name);
        }
    }

    /** Ends this thread's innermost pushed region of that name, if there is one. */
    public static void popRegion(String name) {
        if (AGENT != null) {
            AGENT.pop().accept(name);
        }
    }

    /** Marks an instant on this thread. */
    public static void mark(String name) {
        if (AGENT != null) {
            AGENT.mark().accept(name);
        }
    }

    /** Sets the process's counter track of that name. Perfetto stores the value as a double. */
    public static void counter(String name, long value) {
        counter(name, (double) value);
    }

    /** Sets the process's counter track of that name. */
    public static void counter(String name, double value) {
        if (AGENT != null) {
            AGENT.counter().accept(name, value);
        }
    }

    /**
     * Starts an arrow across the application's own queue.
     *
     * @return the link to pass along with the work, for one call of {@link #takeOver}
     */
    public static long handOff() {
        return AGENT == null ? 0 : AGENT.handOff().getAsLong();
    }

    /** Ends the arrow that {@link #handOff} started. */
    public static void takeOver(long link) {
        if (AGENT != null) {
            AGENT.takeOver().accept(link);
        }
    }

    /** Marks that one unit of useful work is done. */
    public static void progress(String name) {
        if (AGENT != null) {
            AGENT.progress().accept(name, Map.of());
        }
    }

    /**
     * Marks that one unit of useful work is done. Strings, booleans, characters, enums and the JDK's numbers are stored
     * as they are; any other value as its class name, since its {@code toString} is never called.
     */
    public static void progress(String name, Map<String, ?> annotations) {
        if (AGENT != null) {
            AGENT.progress().accept(name, annotations);
        }
    }

    /** Pauses recording on all threads. Slices that are open still get their true end. */
    public static void stopTrace() {
        if (AGENT != null) {
            AGENT.traceProcess().accept(false);
        }
    }

    /** Undoes {@link #stopTrace}. */
    public static void startTrace() {
        if (AGENT != null) {
            AGENT.traceProcess().accept(true);
        }
    }

    /** Pauses recording on this thread. */
    public static void stopThreadTrace() {
        if (AGENT != null) {
            AGENT.traceThread().accept(false);
        }
    }

    /** Undoes {@link #stopThreadTrace}. */
    public static void startThreadTrace() {
        if (AGENT != null) {
            AGENT.traceThread().accept(true);
        }
    }

    static Agent agent() {
        return Objects.requireNonNull(AGENT);
    }
}
