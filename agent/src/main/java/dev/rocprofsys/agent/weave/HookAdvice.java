package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;

/** The code that is copied into a site. It is never loaded as a class. */
final class HookAdvice {
    static final String LISTENER = "listener";

    private HookAdvice() {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Slot {}

    /** Reading a parameter with this annotation calls the site's event. See {@link EventCall}. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Event {}

    static final class Enter {
        private Enter() {}

        @Advice.OnMethodEnter
        static long enter(@Slot int slot, @Advice.Local(LISTENER) Hook listener, @Event long event) {
            try {
                listener = Hook.INSTALLED[slot];
                return listener != null && listener.listening ? event : 0;
            } catch (Throwable fault) {
                Hook.failed(listener, fault);
                return 0;
            }
        }
    }

    static final class Exit {
        private Exit() {}

        /** A call may outlast the recording in which it began, so this tells the listener that saw it begin. */
        @Advice.OnMethodExit(onThrowable = Throwable.class)
        static void exit(@Advice.Local(LISTENER) Hook listener, @Advice.Enter long entered, @Event long event) {
            if (entered != 0) {
                try {
                    long unused = event;
                } catch (Throwable fault) {
                    Hook.failed(listener, fault);
                }
            }
        }
    }
}
