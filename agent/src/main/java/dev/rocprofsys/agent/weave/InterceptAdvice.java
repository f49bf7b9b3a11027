package dev.rocprofsys.agent.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.bridge.Interceptor;
import java.lang.invoke.MethodHandle;
import java.util.function.BiFunction;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that is copied into the sites of an {@link Interceptor}. */
@SuppressWarnings("UnusedVariable") // Assigning to a parameter changes what it stands for.
final class InterceptAdvice {
    private InterceptAdvice() {}

    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable MethodHandle enter(
            @HookAdvice.Slot int slot,
            @Advice.Local("call") @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> call,
            @Advice.Origin Class<?> owner,
            @Advice.Origin("#m#d") String method,
            @Advice.This(optional = true) Object self,
            @Advice.AllArguments(readOnly = false, typing = DYNAMIC) Object[] arguments) {
        try {
            if (!(Hook.INSTALLED[slot] instanceof Interceptor listener) || !listener.listening) {
                return null;
            }
            // Each read of the parameter makes a new array.
            Object[] copy = arguments;
            call = listener.intercept(owner, method, self, copy);
            arguments = copy;
            return call == null ? null : listener.standIn(call);
        } catch (Throwable fault) {
            Hook.failed(Hook.INSTALLED[slot], fault);
            return null;
        }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
            @HookAdvice.Slot int slot,
            @Advice.Local("call") @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> call,
            @Advice.Enter @Nullable MethodHandle standIn,
            @Advice.This(optional = true) Object self,
            @Advice.Argument(value = 0, optional = true, typing = DYNAMIC) Object first,
            @Advice.Return(readOnly = false, typing = DYNAMIC) @Nullable Object result,
            @Advice.Thrown(readOnly = false) Throwable thrown) {
        if (call == null) {
            return;
        }
        if (standIn == null) {
            try {
                Object unused = call.apply(result, thrown);
            } catch (Throwable fault) {
                Hook.failed(Hook.INSTALLED[slot], fault);
            }
            return;
        }
        // Called from here, since a handle's frames are hidden from stack traces and the agent's would not be.
        Object outcome = null;
        try {
            outcome = (Object) standIn.invokeExact(self != null ? self : first);
        } catch (Throwable failure) {
            thrown = failure;
        }
        outcome = call.apply(outcome, thrown);
        if (thrown == null) {
            result = outcome;
        }
    }
}
