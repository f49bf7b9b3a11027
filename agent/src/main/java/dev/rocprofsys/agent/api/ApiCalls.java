package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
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

/** Gives each copy of the API its entry points, by name and in JDK types. The names and types can never change. */
public final class ApiCalls implements Supplier<Map<String, Object>> {
    private final Threads threads;
    private final @Nullable SelectedRegions selection;

    public ApiCalls(Threads threads, @Nullable SelectedRegions selection) {
        this.threads = threads;
        this.selection = selection;
    }

    @Override
    public Map<String, Object> get() {
        RegionCalls regions = new RegionCalls(threads);
        InstantCalls instants = new InstantCalls(threads);
        Map<String, Object> calls = new HashMap<>();
        calls.put("begin", (ToLongBiFunction<String, String>) regions::begin);
        calls.put("end", (LongConsumer) regions::end);
        calls.put("annotations", (LongFunction<Object>) regions::annotations);
        calls.put("push", (Consumer<String>) regions::push);
        calls.put("pop", (Consumer<String>) regions::pop);
        calls.put("mark", (Consumer<String>) instants::mark);
        calls.put("counter", (ObjDoubleConsumer<String>) instants::counter);
        calls.put("handOff", (LongSupplier) instants::handOff);
        calls.put("takeOver", (LongConsumer) instants::takeOver);
        calls.put("progress", (BiConsumer<String, Map<String, ?>>) instants::progress);
        calls.put("traceProcess", (Consumer<Boolean>) on -> threads.buffers().setPaused(!on));
        calls.put("traceThread", (Consumer<Boolean>) this::traceThread);
        if (selection != null) {
            selection.watch(calls);
        }
        return calls;
    }

    private void traceThread(boolean on) {
        ThreadState state = threads.current();
        if (state != null) {
            state.recorder.setPaused(!on);
        }
    }
}
