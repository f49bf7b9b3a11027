package dev.rocprofsys.agent.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import dev.rocprofsys.agent.bridge.Hook;
import java.util.function.BiConsumer;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that is copied into a site whose hook may replace arguments. */
final class InterceptAdvice {
    private InterceptAdvice() {}

    @Advice.OnMethodEnter
    @SuppressWarnings("UnusedVariable") // Assigning to the parameter replaces the method's arguments.
    static @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> enter(
            @HookAdvice.Slot int slot,
            @Advice.Origin Class<?> owner,
            @Advice.Origin("#m#d") String method,
            @Advice.AllArguments(readOnly = false, typing = DYNAMIC) Object[] arguments) {
        try {
            Hook hook = Hook.INSTALLED[slot];
            if (hook == null) {
                return null;
            }
            // Each read of the parameter makes a new array.
            Object[] copy = arguments;
            BiConsumer<@Nullable Object, @Nullable Throwable> outcome = hook.intercept(owner, method, copy);
            arguments = copy;
            return outcome;
        } catch (Throwable fault) {
            Hook.failed(slot, fault);
            return null;
        }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
            @HookAdvice.Slot int slot,
            @Advice.Enter @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> outcome,
            @Advice.Return(typing = DYNAMIC) Object result,
            @Advice.Thrown Throwable thrown) {
        if (outcome != null) {
            try {
                outcome.accept(result, thrown);
            } catch (Throwable fault) {
                Hook.failed(slot, fault);
            }
        }
    }
}
