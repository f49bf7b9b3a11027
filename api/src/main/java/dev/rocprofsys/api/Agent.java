package dev.rocprofsys.api;

import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The agent's entry points. They have JDK types and are found by name, so a copy of this jar works in any class
 * loader and with any later agent. It is a record because the JIT treats the fields of a constant record as constants.
 *
 * @param begin takes a category (null for the default) and a name, and gives a token, or 0 if nothing is recorded
 * @param annotations takes a token, and gives an {@link ObjLongConsumer}, {@link ObjDoubleConsumer} and {@link
 *     BiConsumer} of keys and values in one object
 */
record Agent(
        ToLongBiFunction<@Nullable String, String> begin,
        LongConsumer end,
        LongFunction<Object> annotations,
        Consumer<String> push,
        Consumer<String> pop,
        Consumer<String> mark,
        ObjDoubleConsumer<String> counter,
        LongSupplier handOff,
        LongConsumer takeOver,
        BiConsumer<String, Map<String, ?>> progress,
        Consumer<Boolean> traceProcess,
        Consumer<Boolean> traceThread) {

    /** Asks a field of the agent's bridge class. */
    static @Nullable Agent find(String field) {
        Object source;
        try {
            source = Class.forName("java.lang.RocprofsysHook").getField(field).get(null);
        } catch (ReflectiveOperationException | SecurityException noAgent) {
            return null;
        }
        if (!(source instanceof Supplier<?> supplier && supplier.get() instanceof Map<?, ?> calls)) {
            return null;
        }
        return new Agent(
                call(calls, "begin"),
                call(calls, "end"),
                call(calls, "annotations"),
                call(calls, "push"),
                call(calls, "pop"),
                call(calls, "mark"),
                call(calls, "counter"),
                call(calls, "handOff"),
                call(calls, "takeOver"),
                call(calls, "progress"),
                call(calls, "traceProcess"),
                call(calls, "traceThread"));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T call(Map<?, ?> calls, String name) {
        return (T) Objects.requireNonNull(calls.get(name), name);
    }
}
