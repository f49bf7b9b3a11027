package dev.rocprofsys.agent.causal;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls in a causal run. The build renames it into {@code java.lang}, so it must refer to nothing but
 * the JDK. No call throws.
 */
public abstract class CausalHook {
    // Signals.
    public static final int SETTLE = 0;
    public static final int BEFORE_MONITOR = 1;
    public static final int AFTER_MONITOR = 2;
    public static final int BEFORE_PARK = 3;
    public static final int AFTER_WAIT = 4;
    public static final int THREAD_ENDED = 5;

    // Operations, which have a beginning and an end. The hooks inside one are silent.
    public static final int START = 0;
    public static final int WAKE = 1;
    public static final int JOIN = 2;
    public static final int SILENCE = 3;

    /** The place of code that cannot be selected. Those that can are numbered from 0. */
    public static final int ELSEWHERE = -1;

    // What else can be selected than a place.
    public static final int NOTHING = -2;
    public static final int FIRST_ENTERED = -3;

    /**
     * Not volatile, which would keep the JIT from moving any load across a probe. A thread reads it afresh after its
     * next hook at the latest.
     */
    @SuppressWarnings("NonFinalStaticField")
    public static int selected = NOTHING;

    @Stable
    @SuppressWarnings("NullAway.Init") // Installed before any class is woven.
    private static CausalHook installed;

    protected abstract @Nullable Object onEnter(int place);

    protected abstract void onLeave(Object token);

    protected abstract void onSignal(int signal);

    protected abstract void onWait(long millis);

    protected abstract @Nullable Object onBegin(@Nullable Object thread, int operation);

    protected abstract void onEnd(Object token);

    protected abstract void onProgress(String point);

    public static void install(CausalHook hook) {
        installed = hook;
    }

    /**
     * Says that a method has come to a place. Takes its last token, at first null, and returns the next. All probes
     * share this method's branch profile, so selecting another place throws no compiled code away.
     */
    @ForceInline
    public static @Nullable Object at(@Nullable Object token, int place) {
        int wanted = selected;
        boolean inside = place == wanted || (wanted == FIRST_ENTERED && place != ELSEWHERE);
        return inside == (token != null) ? token : cross(token, place);
    }

    @ForceInline
    public static void leave(@Nullable Object token) {
        if (token != null) {
            cross(token, ELSEWHERE);
        }
    }

    @DontInline
    public static void signal(int signal) {
        installed.onSignal(signal);
    }

    /**
     * Returns its argument. The JVM refuses to compile a method in which it can see one reference being locked twice,
     * as it would with a block on {@code this} in a method that used to be {@code synchronized}.
     */
    @ForceInline
    public static Object beforeMonitor(Object monitor) {
        signal(BEFORE_MONITOR);
        return monitor;
    }

    @DontInline
    public static void beforeWait(long millis) {
        installed.onWait(millis);
    }

    @DontInline
    public static @Nullable Object begin(@Nullable Object thread, int operation) {
        return installed.onBegin(thread, operation);
    }

    @DontInline
    public static void end(@Nullable Object token) {
        if (token != null) {
            installed.onEnd(token);
        }
    }

    @DontInline
    public static void progress(String point) {
        installed.onProgress(point);
    }

    @DontInline
    private static @Nullable Object cross(@Nullable Object token, int place) {
        if (token == null) {
            return installed.onEnter(place);
        }
        installed.onLeave(token);
        return null;
    }
}
