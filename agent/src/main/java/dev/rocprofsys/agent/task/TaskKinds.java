package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.buffer.Names;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Names a task for the user's code, which it finds inside the wrappers that executors put around it. */
public final class TaskKinds {
    private static final int MAX_WRAPPERS = 8;
    private static final int MAX_KINDS = 4096;

    private static final List<String> WRAPPER_PREFIXES = List.of(
            "java.util.concurrent.",
            "io.netty.util.concurrent.PromiseTask",
            "kotlinx.coroutines.CancellableContinuationImpl",
            "kotlinx.coroutines.internal.DispatchedContinuation",
            "com.google.common.util.concurrent.TrustedListenableFutureTask");

    private static final List<String> WRAPPED_FIELDS =
            List.of("callable", "runnable", "task", "fn", "action", "delegate", "continuation");

    /** The machinery of virtual threads and child processes, the idle jobs of Jetty and Kotlin, and Netty's cancelled task. */
    private static final List<String> IGNORED_PREFIXES = List.of(
            "java.lang.VirtualThread",
            "java.lang.Process",
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor",
            "kotlinx.coroutines.internal.LimitedDispatcher",
            "io.netty.util.concurrent.PromiseTask$SentinelRunnable");

    /** What is known of one class. A wrapper has fields to look into, and other classes a kind, unless ignored. */
    static final class Shape extends WeakTable.Entry {
        final List<PrivateField> wrapped = new ArrayList<>();

        @Nullable
        TaskKind kind;

        /** A ForkJoinTask that only carries a Runnable, a Callable or a future's stage, and so is no parallel work. */
        boolean adapter;

        /** The future that a stage completes. */
        @Nullable
        PrivateField dependent;

        Shape(Class<?> type) {
            super(type);
        }
    }

    private final Names names;
    private final boolean throttle;
    private final WeakTable<Shape> shapes;
    private final Map<String, TaskKind> byCode = new ConcurrentSkipListMap<>();

    public TaskKinds(Names names, WeakTables tables, boolean throttle) {
        this.names = names;
        this.throttle = throttle;
        this.shapes = tables.create(10, 32);
    }

    /** Null if the task is ignored, or has been cancelled and holds no code any more. */
    @Nullable
    TaskKind of(Object task) {
        Object inner = task;
        for (int i = 0; i < MAX_WRAPPERS && inner != null; i++) {
            Shape shape = shapeOf(inner);
            if (shape.wrapped.isEmpty()) {
                return shape.kind;
            }
            inner = unwrap(shape, inner);
        }
        return null;
    }

    TaskKind of(CodeName code) {
        String key = code.packageName() + " " + code.simpleName();
        TaskKind kind = byCode.get(key);
        if (kind == null) {
            kind = new TaskKind(
                    names.of("task " + code.simpleName()),
                    names.of(code.packageName()),
                    new Throttle(throttle && byCode.size() < MAX_KINDS));
            kind = byCode.size() < MAX_KINDS ? Objects.requireNonNullElse(byCode.putIfAbsent(key, kind), kind) : kind;
        }
        return kind;
    }

    /** Whether {@code inner} is the task or inside it. */
    boolean wraps(@Nullable Object task, Object inner) {
        Object current = task;
        for (int i = 0; i < MAX_WRAPPERS && current != null && current != inner; i++) {
            current = unwrap(shapeOf(current), current);
        }
        return current == inner;
    }

    Shape shapeOf(Object task) {
        Shape shape = shapes.find(task.getClass(), 0);
        if (shape == null) {
            shape = inspect(task.getClass());
            shapes.add(shape);
        }
        return shape;
    }

    Collection<TaskKind> all() {
        return byCode.values();
    }

    private static @Nullable Object unwrap(Shape shape, Object wrapper) {
        Object inner = null;
        for (int i = 0; i < shape.wrapped.size() && inner == null; i++) {
            inner = shape.wrapped.get(i).of(wrapper);
        }
        return inner;
    }

    private Shape inspect(Class<?> type) {
        Shape shape = new Shape(type);
        String name = type.getName();
        if (startsWithAny(name, IGNORED_PREFIXES) || CodeName.isOurs(type)) {
            return shape;
        }
        if (LambdaTarget.isLambda(type)) {
            inspectLambda(type, shape);
            return shape;
        }
        boolean bulkOperation = name.startsWith("java.util.concurrent.ConcurrentHashMap");
        shape.adapter = name.startsWith("java.util.concurrent.") && !bulkOperation;
        if (name.startsWith("java.util.concurrent.CompletableFuture$")) {
            shape.dependent = PrivateField.find(type, "dep");
        }
        for (Class<?> owner = type; owner != null && !bulkOperation; owner = owner.getSuperclass()) {
            if (startsWithAny(owner.getName(), WRAPPER_PREFIXES)) {
                for (String field : WRAPPED_FIELDS) {
                    addIfPresent(shape, PrivateField.declaredBy(owner, field));
                }
            }
        }
        if (shape.wrapped.isEmpty()) {
            shape.kind = of(CodeName.ofClass(type.isHidden() ? name.substring(0, name.indexOf('/')) : name));
        }
        return shape;
    }

    private void inspectLambda(Class<?> type, Shape shape) {
        LambdaTarget target = LambdaTarget.of(type);
        if (target.forwardsToTask()) {
            addIfPresent(shape, PrivateField.declaredBy(type, "arg$1"));
        } else if (target.className().equals("java.util.concurrent.ThreadPerTaskExecutor")) {
            // Its invokeAny wraps each Callable in a lambda.
            for (Field field : type.getDeclaredFields()) {
                if (field.getType() == Callable.class) {
                    addIfPresent(shape, PrivateField.declaredBy(type, field.getName()));
                }
            }
        }
        if (shape.wrapped.isEmpty()) {
            shape.kind = of(CodeName.ofMethod(target.className(), target.method()));
        }
    }

    private static void addIfPresent(Shape shape, @Nullable PrivateField field) {
        if (field != null) {
            shape.wrapped.add(field);
        }
    }

    private static boolean startsWithAny(String name, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
