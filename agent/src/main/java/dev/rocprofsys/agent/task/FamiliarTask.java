package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.core.OutOfLine;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Knows one kind of future again by its classes. Looking up a task's class and then those inside it is one long chain of
 * loads, which doubles the time to schedule a timeout. Comparing with known classes is not.
 *
 * <p>Each collection clears the memory, so no class is kept alive, and the next task is most likely of the commonest kind.
 */
final class FamiliarTask {
    private static final int MAX_WRAPPERS = 3;

    /** A task's class, and if that is a wrapper, where the next one is. */
    private record Layer(
            Class<?> type,
            @Nullable PrivateField field,
            @Nullable Layer inner,
            TaskKind kind) {}

    private final TaskKinds kinds;
    private WeakReference<@Nullable Layer> outermost = new WeakReference<>(null);

    FamiliarTask(TaskKinds kinds) {
        this.kinds = kinds;
    }

    /** Null for a task of other classes. */
    @Nullable
    TaskKind kindOf(Object task) {
        Object current = task;
        Layer layer = outermost.get();
        while (layer != null && current != null && current.getClass() == layer.type) {
            if (layer.field == null) {
                return layer.kind;
            }
            current = layer.field.ofOwner(current);
            layer = layer.inner;
        }
        return null;
    }

    /** Takes a task that is {@link Shape#isOneShot}. Threads race here, and whichever wins is as good. */
    void offer(Object task, TaskKind kind) {
        if (outermost.get() == null) {
            remember(task, kind);
        }
    }

    @OutOfLine
    private void remember(Object task, TaskKind kind) {
        Layer layer = layersOf(task, kind, MAX_WRAPPERS);
        outermost = new WeakReference<>(layer != null ? layer : new Layer(Void.class, null, null, kind));
    }

    /** Null if classes alone do not tell the task's kind. */
    private @Nullable Layer layersOf(Object task, TaskKind kind, int wrappersLeft) {
        Shape shape = kinds.shapeOf(task);
        if (!shape.isWrapper()) {
            return shape.inner == null ? new Layer(task.getClass(), null, null, kind) : null;
        }
        PrivateField field = wrappersLeft > 0 ? shape.onlyWrappedField() : null;
        Object wrapped = field == null ? null : field.ofOwner(task);
        Layer inner = wrapped == null ? null : layersOf(wrapped, kind, wrappersLeft - 1);
        return inner == null ? null : new Layer(task.getClass(), field, inner, kind);
    }
}
