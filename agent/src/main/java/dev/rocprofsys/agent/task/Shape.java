package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.LambdaTarget;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.name.CodeName;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What is known of one class of tasks. A wrapper has fields to look into, and any other class has a kind or is ignored. */
final class Shape {
    private static final String CONCURRENT = "java.util.concurrent.";
    private static final List<String> WRAPPER_PREFIXES = List.of(
            CONCURRENT,
            "io.netty.util.concurrent.PromiseTask",
            "kotlinx.coroutines.CancellableContinuationImpl",
            "kotlinx.coroutines.internal.DispatchedContinuation",
            "com.google.common.util.concurrent.TrustedListenableFutureTask");
    private static final List<String> WRAPPED_FIELDS =
            List.of("callable", "runnable", "task", "fn", "action", "delegate", "continuation");

    /** The machinery of virtual threads and child processes, the idle jobs of Jetty and Kotlin, and Netty's cancelled task. */
    private static final List<String> IGNORED_PREFIXES = List.of(
            "java.lang.VirtualThread",
            "sun.nio.ch.Poller",
            "java.lang.Process",
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor",
            "kotlinx.coroutines.internal.LimitedDispatcher",
            "io.netty.util.concurrent.PromiseTask$SentinelRunnable");

    final @Nullable TaskKind kind;

    /** A ForkJoinTask that only carries a Runnable, a Callable or a future's stage, and so is no parallel work. */
    final boolean isAdapter;

    /** Whether an object of this class is never queued twice at once, and so can carry its own hand-off. */
    final boolean isOneShot;

    /** The future that a stage completes. */
    final @Nullable PrivateField dependent;

    /** What a class that has a kind of its own is named for instead, if it holds that. See {@link InnerTask}. */
    final @Nullable PrivateField inner;

    private final PrivateField[] wrapped;

    Shape(Class<?> type, TaskKinds kinds) {
        String name = type.getName();
        boolean ignored = startsWithAny(name, IGNORED_PREFIXES) || CodeName.isOurs(type);
        boolean bulkOperation = name.startsWith(CONCURRENT + "ConcurrentHashMap");
        LambdaTarget lambda = !ignored && LambdaTarget.isLambda(type) ? LambdaTarget.of(type) : null;
        List<PrivateField> fields =
                ignored || bulkOperation ? List.of() : lambda != null ? capturedTask(type, lambda) : wrappedTasks(type);
        wrapped = fields.toArray(new PrivateField[0]);
        isAdapter = lambda == null && name.startsWith(CONCURRENT) && !bulkOperation;
        isOneShot = Future.class.isAssignableFrom(type) || (lambda == null && startsWithAny(name, WRAPPER_PREFIXES));
        dependent = name.startsWith(CONCURRENT + "CompletableFuture$") ? PrivateField.find(type, "dep") : null;
        inner = ignored || isWrapper() ? null : InnerTask.fieldOf(type, lambda);
        if (ignored || isWrapper()) {
            kind = null;
        } else if (lambda != null) {
            kind = kinds.named(CodeName.ofMethod(lambda.className(), lambda.method()));
        } else {
            kind = kinds.named(CodeName.ofClass(type.isHidden() ? name.substring(0, name.indexOf('/')) : name));
        }
    }

    boolean isWrapper() {
        return wrapped.length > 0;
    }

    @Nullable
    PrivateField onlyWrappedField() {
        return wrapped.length == 1 ? wrapped[0] : null;
    }

    /** The wrapper must be of this shape's class. */
    @Nullable
    Object unwrap(Object wrapper) {
        Object inner = null;
        for (int i = 0; i < wrapped.length && inner == null; i++) {
            inner = wrapped[i].ofOwner(wrapper);
        }
        return inner;
    }

    private static List<PrivateField> wrappedTasks(Class<?> type) {
        List<PrivateField> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (startsWithAny(owner.getName(), WRAPPER_PREFIXES)) {
                for (Field field : PrivateField.declaredBy(owner)) {
                    addIf(WRAPPED_FIELDS.contains(field.getName()), field, fields);
                }
            }
        }
        return fields;
    }

    private static List<PrivateField> capturedTask(Class<?> type, LambdaTarget target) {
        // This executor's invokeAny wraps each Callable in a lambda.
        boolean ofInvokeAny = target.className().equals(CONCURRENT + "ThreadPerTaskExecutor");
        List<PrivateField> fields = new ArrayList<>();
        if (ofInvokeAny || target.forwardsToTask()) {
            for (Field field : PrivateField.declaredBy(type)) {
                addIf(
                        ofInvokeAny
                                ? field.getType() == Callable.class
                                : field.getName().equals("arg$1"),
                        field,
                        fields);
            }
        }
        return fields;
    }

    private static void addIf(boolean wanted, Field field, List<PrivateField> fields) {
        PrivateField readable = wanted && !field.getType().isPrimitive() ? PrivateField.of(field) : null;
        if (readable != null) {
            fields.add(readable);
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
