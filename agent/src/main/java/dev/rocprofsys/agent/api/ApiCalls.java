package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.core.selection.SelectedRegions;
import java.util.HashMap;
import java.util.Map;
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
 * Gives each copy of the API its entry points, by name and in JDK types. The names and types can never change. Each call
 * catches everything, since the API promises not to throw.
 */
public final class ApiCalls implements Supplier<Map<String, Object>> {
    private final ApiListener listener;
    private final @Nullable SelectedRegions selection;

    public ApiCalls(ApiListener listener, @Nullable SelectedRegions selection) {
        this.selection = selection;
        this.listener = listener;
    }

    @Override
    public Map<String, Object> get() {
        Map<String, Object> calls = new HashMap<>();
        calls.put("begin", (ToLongBiFunction<String, String>) this::begin);
        calls.put("end", (LongConsumer) this::end);
        calls.put("annotations", (LongFunction<Object>) this::annotations);
        calls.put("push", named(listener::push));
        calls.put("pop", named(listener::pop));
        calls.put("mark", named(listener::mark));
        calls.put("counter", (ObjDoubleConsumer<String>) this::counter);
        calls.put("handOff", (LongSupplier) this::handOff);
        calls.put("takeOver", (LongConsumer) this::takeOver);
        calls.put("progress", (BiConsumer<String, Map<String, ?>>) this::progress);
        calls.put("traceProcess", guarded(listener::traceProcess));
        calls.put("traceThread", guarded(listener::traceThread));
        if (selection != null) {
            selection.watch(calls);
        }
        return calls;
    }

    static boolean isGiven(@Nullable String name) {
        return name != null && !name.isEmpty();
    }

    private long begin(@Nullable String category, String name) {
        try {
            return isGiven(name) ? listener.begin(category, name) : 0;
        } catch (Throwable fault) {
            listener.failed(fault);
            return 0;
        }
    }

    private void end(long token) {
        try {
            listener.end(token);
        } catch (Throwable fault) {
            listener.failed(fault);
        }
    }

    private Annotator annotations(long token) {
        try {
            return listener.annotations(token);
        } catch (Throwable fault) {
            listener.failed(fault);
            return Annotator.IGNORING;
        }
    }

    private void counter(String name, double value) {
        try {
            if (isGiven(name)) {
                listener.counter(name, value);
            }
        } catch (Throwable fault) {
            listener.failed(fault);
        }
    }

    private long handOff() {
        try {
            return listener.handOff();
        } catch (Throwable fault) {
            listener.failed(fault);
            return 0;
        }
    }

    private void takeOver(long link) {
        try {
            listener.takeOver(link);
        } catch (Throwable fault) {
            listener.failed(fault);
        }
    }

    private void progress(String name, @Nullable Map<String, ?> annotations) {
        try {
            if (isGiven(name)) {
                listener.progress(name, annotations);
            }
        } catch (Throwable fault) {
            listener.failed(fault);
        }
    }

    private Consumer<String> named(Consumer<String> call) {
        return guarded(name -> {
            if (isGiven(name)) {
                call.accept(name);
            }
        });
    }

    private <T> Consumer<T> guarded(Consumer<T> call) {
        return value -> {
            try {
                call.accept(value);
            } catch (Throwable fault) {
                listener.failed(fault);
            }
        };
    }
}
