package dev.rocprofsys.agent.task;

import dev.rocprofsys.agent.internals.LambdaTarget;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.name.CodeName;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The rule for looking through wrappers: a task that holds exactly one other task, or one {@link Method}, is named for
 * what it holds. A callback is held in the same way, so the field, or the method that made the lambda, must be named as
 * those of wrappers are.
 */
final class InnerTask {
    private static final List<String> FIELD_WORDS =
            List.of("task", "delegate", "runnable", "callable", "command", "actual", "wrapped", "method");
    private static final List<String> MAKER_WORDS =
            List.of("wrap", "decorat", "execute", "submit", "schedule", "invoke", "context", "propagat");

    private InnerTask() {}

    /** The field that holds the inner task, if the class is a wrapper. */
    static @Nullable PrivateField fieldOf(Class<?> type, @Nullable LambdaTarget lambda) {
        List<Field> holders = new ArrayList<>();
        try {
            for (Class<?> owner = type; owner != null && !CodeName.isJdk(owner); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (holdsTask(field)
                            && (lambda == null
                                    ? hasAny(field.getName(), FIELD_WORDS)
                                    : hasAny(lambda.method(), MAKER_WORDS))) {
                        holders.add(field);
                    }
                }
            }
        } catch (LinkageError | SecurityException unreadable) {
            // The type of a field may belong to an optional library that is absent.
            return null;
        }
        return holders.size() == 1 ? PrivateField.of(holders.get(0)) : null;
    }

    private static boolean holdsTask(Field field) {
        Class<?> type = field.getType();
        return (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == Modifier.FINAL
                && (type == Runnable.class || type == Callable.class || type == Method.class);
    }

    private static boolean hasAny(String name, List<String> words) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        for (String word : words) {
            if (lowerCase.contains(word)) {
                return true;
            }
        }
        return false;
    }
}
