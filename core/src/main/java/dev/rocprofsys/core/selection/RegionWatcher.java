package dev.rocprofsys.core.selection;

import dev.rocprofsys.core.event.Intervals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongBiFunction;

/** Notes when the application opens and closes a selected region, on any thread. */
final class RegionWatcher {
    private static final long NOT_RECORDED = 0;

    private final SelectedRegions selection;
    private final Intervals intervals;
    private final Set<Long> openTokens = ConcurrentHashMap.newKeySet();

    /** The selected names that a thread has pushed. A pop without a push must not close another thread's region. */
    private final ThreadLocal<List<String>> pushed = ThreadLocal.withInitial(ArrayList::new);

    RegionWatcher(SelectedRegions selection, Intervals intervals) {
        this.selection = selection;
        this.intervals = intervals;
    }

    @SuppressWarnings("unchecked") // The names and types of the API's entry points never change.
    void wrap(Map<String, Object> calls) {
        var begin = (ToLongBiFunction<String, String>) Objects.requireNonNull(calls.get("begin"));
        var end = (LongConsumer) Objects.requireNonNull(calls.get("end"));
        var push = (Consumer<String>) Objects.requireNonNull(calls.get("push"));
        var pop = (Consumer<String>) Objects.requireNonNull(calls.get("pop"));
        calls.put("begin", (ToLongBiFunction<String, String>) (category, name) -> begin(begin, category, name));
        calls.put("end", end.andThen(this::ended));
        calls.put("push", ((Consumer<String>) this::pushing).andThen(push));
        calls.put("pop", pop.andThen(this::popped));
    }

    private long begin(ToLongBiFunction<String, String> begin, String category, String name) {
        if (!selection.selects(name)) {
            return begin.applyAsLong(category, name);
        }
        long now = System.nanoTime();
        long token = begin.applyAsLong(category, name);
        if (token != NOT_RECORDED && openTokens.add(token)) {
            intervals.open(now);
        }
        return token;
    }

    private void ended(long token) {
        if (!openTokens.isEmpty() && openTokens.remove(token)) {
            intervals.close(System.nanoTime());
        }
    }

    private void pushing(String name) {
        if (selection.selects(name)) {
            pushed.get().add(name);
            intervals.open(System.nanoTime());
        }
    }

    private void popped(String name) {
        if (selection.selects(name) && pushed.get().remove(name)) {
            intervals.close(System.nanoTime());
        }
    }
}
