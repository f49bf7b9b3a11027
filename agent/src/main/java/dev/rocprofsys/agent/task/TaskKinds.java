package dev.rocprofsys.agent.task;

import static java.util.Objects.requireNonNull;

import dev.rocprofsys.agent.name.CodeName;
import dev.rocprofsys.agent.table.WeakIdentityMap;
import dev.rocprofsys.agent.throttle.Throttle;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Name;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Names a task for the user's code, which it finds inside the wrappers that executors put around it. */
public final class TaskKinds {
    private static final int MAX_WRAPPERS = 8;
    private static final int MAX_KINDS = 4096;

    final FamiliarTask familiar = new FamiliarTask(this);

    private final Names names;
    private final Throttles throttles;
    private final WeakIdentityMap<Shape> shapes = new WeakIdentityMap<>();

    /** Replaced whole for each new kind, since a concurrent map takes locks. */
    private final AtomicReference<Map<String, TaskKind>> byCode = new AtomicReference<>(Map.of());

    private final AtomicReferenceArray<@Nullable TaskKind> byNumber = new AtomicReferenceArray<>(MAX_KINDS);
    private final AtomicInteger lastNumber = new AtomicInteger();

    /** For the kinds past the limit. */
    private final Throttle otherRuns;

    private final Throttle otherSubmissions;

    public TaskKinds(Names names, Throttles throttles) {
        this.names = names;
        this.throttles = throttles;
        this.otherRuns = throttles.create(Categories.TASK, EventNames.TASK_PREFIX + "[other]", 1);
        this.otherSubmissions = throttles.create(Categories.TASK, EventNames.SUBMIT_PREFIX + "[other]", 1);
    }

    Shape shapeOf(Object task) {
        Shape shape = shapes.get(task.getClass());
        return shape != null ? shape : inspect(task.getClass());
    }

    @OutOfLine
    private Shape inspect(Class<?> type) {
        return shapes.putIfAbsent(type, new Shape(type, this));
    }

    /** Null if the task is ignored, or has been cancelled and holds no code any more. */
    @Nullable
    TaskKind of(Object task) {
        TaskKind kind = familiar.kindOf(task);
        return kind != null ? kind : ofUnfamiliar(task);
    }

    @OutOfLine
    private @Nullable TaskKind ofUnfamiliar(Object task) {
        return of(task, shapeOf(task));
    }

    @Nullable
    TaskKind of(Object task, Shape outermost) {
        Shape shape = outermost;
        Object inner = task;
        TaskKind kind = shape.kind;
        for (int i = 0; i < MAX_WRAPPERS && (shape.isWrapper() || shape.inner != null); i++) {
            inner = shape.inner != null ? shape.inner.of(inner) : shape.unwrap(inner);
            if (inner == null) {
                break;
            } else if (inner instanceof Method method) {
                return named(CodeName.ofMethod(method.getDeclaringClass().getName(), method.getName()));
            }
            shape = shapeOf(inner);
            kind = shape.kind != null ? shape.kind : kind;
        }
        return kind;
    }

    @Nullable
    TaskKind numbered(int number) {
        return byNumber.get(number);
    }

    @OutOfLine
    TaskKind named(CodeName code) {
        String key = code.packageName() + " " + code.simpleName();
        TaskKind known = requireNonNull(byCode.get()).get(key);
        if (known != null) {
            return known;
        }
        Name name = names.of(EventNames.TASK_PREFIX + code.simpleName());
        int number = lastNumber.get() < MAX_KINDS ? lastNumber.incrementAndGet() : MAX_KINDS;
        if (number >= MAX_KINDS) {
            return new TaskKind(0, name, names.of(code.packageName()), otherRuns, otherSubmissions);
        }
        TaskKind kind = new TaskKind(
                number,
                name,
                names.of(code.packageName()),
                throttles.create(Categories.TASK, name.text(), 1),
                throttles.create(Categories.TASK, EventNames.SUBMIT_PREFIX + name.text(), 1));
        byNumber.set(number, kind);
        while (true) {
            Map<String, TaskKind> old = byCode.get();
            Map<String, TaskKind> grown = new HashMap<>(old);
            TaskKind rival = grown.putIfAbsent(key, kind);
            if (rival != null || byCode.compareAndSet(old, grown)) {
                return rival != null ? rival : kind;
            }
        }
    }

    /** Whether {@code inner} is the task or inside it. */
    boolean wraps(@Nullable Object task, Object inner) {
        Object current = task;
        for (int i = 0; i < MAX_WRAPPERS && current != null && current != inner; i++) {
            current = shapeOf(current).unwrap(current);
        }
        return current == inner;
    }
}
