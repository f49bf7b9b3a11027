package dev.rocprofsys.agent.causal;

import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.causal.progress.Points;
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

/** The API's entry points in a causal run: progress is a throughput point, a region a latency point, the rest nothing. */
final class CausalApi implements Supplier<Map<String, Object>> {
    private final Hooks hooks;
    private final Points points;

    CausalApi(Hooks hooks, Points points) {
        this.hooks = hooks;
        this.points = points;
    }

    @Override
    public Map<String, Object> get() {
        Map<String, Object> calls = new HashMap<>();
        calls.put("begin", (ToLongBiFunction<String, String>) (category, name) -> begin(name));
        calls.put("end", (LongConsumer) this::end);
        calls.put("push", (Consumer<String>) this::push);
        calls.put("pop", (Consumer<String>) this::pop);
        calls.put("progress", (BiConsumer<String, Map<String, ?>>) (name, annotations) -> progress(name));
        calls.put("annotations", (LongFunction<Object>) token -> Annotator.IGNORING);
        calls.put("mark", (Consumer<String>) name -> {});
        calls.put("counter", (ObjDoubleConsumer<String>) (name, value) -> {});
        calls.put("handOff", (LongSupplier) () -> 0);
        calls.put("takeOver", (LongConsumer) link -> {});
        calls.put("traceProcess", (Consumer<Boolean>) on -> {});
        calls.put("traceThread", (Consumer<Boolean>) on -> {});
        return calls;
    }

    private void progress(String name) {
        if (isGiven(name)) {
            hooks.onProgress(name);
        }
    }

    private long begin(String name) {
        return isGiven(name) && hooks.call(self -> points.begin(self.account, name)) instanceof Long token
                ? token
                : Points.NO_REGION;
    }

    private void end(long token) {
        hooks.call(self -> {
            points.end(self.account, token);
            return null;
        });
    }

    private void push(String name) {
        if (isGiven(name)) {
            hooks.call(self -> {
                self.push(name, points.begin(self.account, name));
                return null;
            });
        }
    }

    private void pop(String name) {
        hooks.call(self -> {
            points.end(self.account, self.pop(name));
            return null;
        });
    }

    private static boolean isGiven(@Nullable String name) {
        return name != null && !name.isEmpty();
    }
}
