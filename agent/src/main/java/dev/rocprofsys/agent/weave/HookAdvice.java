package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;

/** The code that is copied into a site. It is never loaded as a class. */
final class HookAdvice {
    private HookAdvice() {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Slot {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface First {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Second {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Result {}

    static final class Enter {
        private Enter() {}

        @Advice.OnMethodEnter
        static long enter(@Slot int slot, @Advice.Local("hook") Hook hook, @First Object first, @Second Object second) {
            try {
                hook = Hook.INSTALLED[slot];
                return hook == null || hook.skips(first, second) ? 0 : Hook.callEnter(slot, first, second);
            } catch (Throwable fault) {
                Hook.failed(slot, fault);
                return 0;
            }
        }
    }

    static final class Exit {
        private Exit() {}

        @Advice.OnMethodExit(onThrowable = Throwable.class)
        static void exit(
                @Slot int slot,
                @Advice.Local("hook") Hook hook,
                @Advice.Enter long token,
                @First Object first,
                @Second Object second,
                @Result Object result,
                @Advice.Thrown Throwable thrown) {
            if (token != 0) {
                try {
                    Hook.callExit(slot, hook, token, first, second, result, thrown);
                } catch (Throwable fault) {
                    Hook.failed(slot, fault);
                }
            }
        }
    }
}
