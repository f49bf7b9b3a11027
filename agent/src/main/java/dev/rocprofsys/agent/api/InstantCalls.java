package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The API's marks, counters, progress points and hand-offs. */
final class InstantCalls extends Calls {
    private static final String HAND_OFF = "handOff";
    private static final String TAKE_OVER = "takeOver";
    private static final int MAX_ANNOTATIONS = 64;

    private final Name causal;
    private final Name noUnit;

    InstantCalls(Threads threads) {
        super(threads);
        causal = names.of(Categories.CAUSAL);
        noUnit = names.of("");
    }

    void mark(String name) {
        mark(name, Recorder.NO_ARROW);
    }

    void takeOver(long link) {
        if (link != Recorder.NO_ARROW) {
            mark(TAKE_OVER, link);
        }
    }

    long handOff() {
        try {
            ThreadState state = stateFor(HAND_OFF);
            if (state != null) {
                long link = state.recorder.newArrow();
                return state.recorder
                                .instant(user, names.of(HAND_OFF))
                                .arrowOut(link)
                                .commit()
                        ? link
                        : Recorder.NO_ARROW;
            }
        } catch (Throwable fault) {
            handle(fault);
        }
        return Recorder.NO_ARROW;
    }

    void counter(String name, double value) {
        try {
            ThreadState state = stateFor(name);
            if (state != null) {
                state.recorder.counter(user, names.of(name), noUnit, System.nanoTime(), value);
            }
        } catch (Throwable fault) {
            handle(fault);
        }
    }

    void progress(String name, @Nullable Map<String, ?> annotations) {
        try {
            ThreadState state = stateFor(name);
            if (state == null) {
                return;
            }
            // Copied first: the map is the application's code, which may record events of its own.
            Map<String, Object> values = annotations == null || annotations.isEmpty() ? Map.of() : plain(annotations);
            Recorder event = state.recorder.instant(causal, names.of(name));
            if (!values.isEmpty()) {
                values.forEach((key, value) -> Annotator.add(event, names.of(key), value));
            }
            event.commit();
        } catch (Throwable fault) {
            handle(fault);
        }
    }

    private void mark(String name, long arrowIn) {
        try {
            ThreadState state = stateFor(name);
            if (state != null) {
                state.recorder.instant(user, names.of(name)).arrowIn(arrowIn).commit();
            }
        } catch (Throwable fault) {
            handle(fault);
        }
    }

    private static Map<String, Object> plain(Map<String, ?> annotations) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Map.Entry<String, ?> entry : annotations.entrySet()) {
            if (values.size() == MAX_ANNOTATIONS) {
                break;
            }
            if (isGiven(entry.getKey())) {
                values.put(entry.getKey(), Annotator.plain(entry.getValue()));
            }
        }
        return values;
    }
}
