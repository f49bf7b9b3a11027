package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.throttle.Throttle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The kind of task that was last submitted faster than it is recorded. Looking up a task's class and then those inside it
 * is one long chain of loads, which doubles the time to schedule a timeout. Comparing with known classes is not.
 */
final class Flood {
    private static final int MAX_WRAPPERS = 3;

    /** A task's class, and if that is a wrapper, where the next one is. */
    private record Layer(
            Class<?> type,
            @Nullable PrivateField field,
            @Nullable Layer inner,
            Throttle throttle) {}

    private final TaskKinds kinds;

    /** Weak, as the classes may belong to a class loader that the application discards. */
    private WeakReference<@Nullable Layer> outermost = new WeakReference<>(null);

    Flood(TaskKinds kinds) {
        this.kinds = kinds;
    }

    /** Tells whether the task is of that kind, and has been counted. */
    boolean skips(Object task) {
        Throttle throttle = throttleOf(task);
        return throttle != null && throttle.skips();
    }

    /** Threads race here, and whichever wins is as good. */
    void note(Object task, Throttle throttle) {
        Layer layer = throttleOf(task) == null ? layersOf(task, throttle, MAX_WRAPPERS) : null;
        if (layer != null) {
            outermost = new WeakReference<>(layer);
        }
    }

    private @Nullable Throttle throttleOf(Object task) {
        Object current = task;
        Layer layer = outermost.get();
        while (layer != null && current != null && current.getClass() == layer.type) {
            if (layer.field == null) {
                return layer.throttle;
            }
            current = layer.field.ofOwner(current);
            layer = layer.inner;
        }
        return null;
    }

    /** Null if classes alone do not tell the task's kind. */
    private @Nullable Layer layersOf(Object task, Throttle throttle, int wrappersLeft) {
        Shape shape = kinds.shapeOf(task);
        if (!shape.isWrapper()) {
            return shape.inner == null ? new Layer(task.getClass(), null, null, throttle) : null;
        }
        PrivateField field = wrappersLeft > 0 ? shape.onlyWrappedField() : null;
        Object wrapped = field == null ? null : field.ofOwner(task);
        Layer inner = wrapped == null ? null : layersOf(wrapped, throttle, wrappersLeft - 1);
        return inner == null ? null : new Layer(task.getClass(), field, inner, throttle);
    }
}
