package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that is copied into a site that names a class for its loader, and must do so even when the heap is full. */
final class BootLoaderAdvice {
    private BootLoaderAdvice() {}

    @Advice.OnMethodExit(onThrowable = OutOfMemoryError.class)
    @SuppressWarnings("UnusedVariable") // Assigning to the parameters replaces the method's outcome.
    static void exit(
            @HookAdvice.Slot int slot,
            @Advice.Return(readOnly = false) Class<?> result,
            @Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
        Hook hook = Hook.INSTALLED[slot];
        if (thrown != null && hook != null && !hook.skips(thrown, Thread.currentThread())) {
            result = Object.class;
            thrown = null;
        }
    }
}
