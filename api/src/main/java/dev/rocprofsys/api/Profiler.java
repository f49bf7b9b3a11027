package dev.rocprofsys.api;

import java.util.Map;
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
    /** A constant, since an agent from the command line stays to the end. */
    private static final @Nullable Agent LAUNCHED = Agent.find("api");

    private static volatile @Nullable Agent attached;

    static {
        if (LAUNCHED == null) {
            reconnect();
        }
    }

    private Profiler() {}

    /** Opens a slice of category {@code user} on this thread. */
    public static Region region(String name) {
        Agent agent = agent();
        return agent == null
                ? RegionHandle.IGNORED
                : RegionHandle.of(agent.begin().applyAsLong(null, name));
    }

    /** Opens a slice of the given category on this thread. */
    public static Region region(String category, String name) {
        Agent agent = agent();
        return agent == null
                ? RegionHandle.IGNORED
                : RegionHandle.of(agent.begin().applyAsLong(category, name));
    }

    /** Opens a slice where a try-with-resources block does not fit. */
    public static void pushRegion(String name) {
        Agent agent = agent();
        if (agent != null) {
            agent.push().accept(name);
        }
    }

    /** Ends this thread's innermost pushed region of that name, if there is one. */
    public static void popRegion(String name) {
        Agent agent = agent();
        if (agent != null) {
            agent.pop().accept(name);
        }
    }

    /** Marks an instant on this thread. */
    public static void mark(String name) {
        Agent agent = agent();
        if (agent != null) {
            agent.mark().accept(name);
        }
    }

    /** Sets the process's counter track of that name. Perfetto stores the value as a double. */
    public static void counter(String name, long value) {
        counter(name, (double) value);
    }

    /** Sets the process's counter track of that name. */
    public static void counter(String name, double value) {
        Agent agent = agent();
        if (agent != null) {
            agent.counter().accept(name, value);
        }
    }

    /**
     * Starts an arrow across the application's own queue.
     *
     * @return the link to pass along with the work, for one call of {@link #takeOver}
     */
    public static long handOff() {
        Agent agent = agent();
        return agent == null ? 0 : agent.handOff().getAsLong();
    }

    /** Ends the arrow that {@link #handOff} started. */
    public static void takeOver(long link) {
        Agent agent = agent();
        if (agent != null) {
            agent.takeOver().accept(link);
        }
    }

    /** Marks that one unit of useful work is done. */
    public static void progress(String name) {
        Agent agent = agent();
        if (agent != null) {
            agent.progress().accept(name, Map.of());
        }
    }

    /**
     * Marks that one unit of useful work is done. Strings, booleans, characters, enums and the JDK's numbers are stored
     * as they are; any other value as its class name, since its {@code toString} is never called.
     */
    public static void progress(String name, Map<String, ?> annotations) {
        Agent agent = agent();
        if (agent != null) {
            agent.progress().accept(name, annotations);
        }
    }

    /** Pauses recording on all threads. Slices that are open still get their true end. */
    public static void stopTrace() {
        Agent agent = agent();
        if (agent != null) {
            agent.traceProcess().accept(false);
        }
    }

    /** Undoes {@link #stopTrace}. */
    public static void startTrace() {
        Agent agent = agent();
        if (agent != null) {
            agent.traceProcess().accept(true);
        }
    }

    /** Pauses recording on this thread. */
    public static void stopThreadTrace() {
        Agent agent = agent();
        if (agent != null) {
            agent.traceThread().accept(false);
        }
    }

    /** Undoes {@link #stopThreadTrace}. */
    public static void startThreadTrace() {
        Agent agent = agent();
        if (agent != null) {
            agent.traceThread().accept(true);
        }
    }

    static @Nullable Agent agent() {
        return LAUNCHED != null ? LAUNCHED : attached;
    }

    /** An agent that attaches calls this by name, in each copy of this class, when it comes and when it goes. */
    private static void reconnect() {
        attached = Agent.find("attachedApi");
    }
}
