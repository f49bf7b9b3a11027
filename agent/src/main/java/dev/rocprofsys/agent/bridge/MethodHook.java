package dev.rocprofsys.agent.bridge;

import java.util.Arrays;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * What traced methods call. Like {@link Hook} it is renamed into {@code java.lang}, where the JIT honours its
 * annotations: once a method is throttled its flag is a constant, its token is 0, and no probe is left of it.
 */
public abstract class MethodHook {
    public static final int MAX_METHODS = 1 << 18;

    /** The index under which a method's result is passed. */
    public static final int RESULT = -1;

    @Stable
    private static final boolean[] THROTTLED = new boolean[MAX_METHODS];

    private static @Nullable MethodHook installed;

    /** Returns the token that the other calls take, or 0 for none of them. None of the three may throw. */
    protected abstract long onEnter(int method);

    protected abstract void onValue(long token, int index, @Nullable Object value);

    protected abstract void onExit(long token, int method, @Nullable Throwable thrown);

    public static void install(MethodHook hook) {
        installed = hook;
    }

    /** Comes after the woven methods have been restored, which discards the code that took a flag for a constant. */
    public static void uninstall() {
        installed = null;
        Arrays.fill(THROTTLED, false);
    }

    public static void throttle(int method) {
        THROTTLED[method] = true;
    }

    @ForceInline
    public static long enter(int method) {
        return THROTTLED[method] ? 0 : callEnter(method);
    }

    @ForceInline
    public static void exit(long token, int method) {
        if (token != 0) {
            callExit(token, method, null);
        }
    }

    @ForceInline
    public static Throwable exit(Throwable thrown, long token, int method) {
        if (token != 0) {
            callExit(token, method, thrown);
        }
        return thrown;
    }

    @ForceInline
    public static void value(@Nullable Object value, long token, int index) {
        if (token != 0) {
            callValue(token, index, value);
        }
    }

    @DontInline
    private static long callEnter(int method) {
        MethodHook hook = installed;
        return hook == null ? 0 : hook.onEnter(method);
    }

    @DontInline
    private static void callExit(long token, int method, @Nullable Throwable thrown) {
        MethodHook hook = installed;
        if (hook != null) {
            hook.onExit(token, method, thrown);
        }
    }

    @DontInline
    private static void callValue(long token, int index, @Nullable Object value) {
        MethodHook hook = installed;
        if (hook != null) {
            hook.onValue(token, index, value);
        }
    }
}
