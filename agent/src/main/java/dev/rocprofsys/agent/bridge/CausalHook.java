package dev.rocprofsys.agent.bridge;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** What the application's edited code calls in a causal run. No call throws. */
public abstract class CausalHook {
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
    @SuppressWarnings("NullAway.Init") // Installed before any class is edited.
    private static CausalHook installed;

    protected abstract @Nullable Object onEnter(int place);

    protected abstract void onLeave(Object token);

    protected abstract void onMeeting();

    protected abstract void onLocking();

    protected abstract void onLocked();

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

    /** The thread is about to do something that other threads can observe. */
    @DontInline
    public static void meeting() {
        installed.onMeeting();
    }

    @DontInline
    public static void locking() {
        installed.onLocking();
    }

    /**
     * Returns its argument. The JVM refuses to compile a method in which it can see one reference being locked twice,
     * as it would with a block on {@code this} in a method that used to be {@code synchronized}.
     */
    @ForceInline
    public static Object locking(Object monitor) {
        locking();
        return monitor;
    }

    @DontInline
    public static void locked() {
        installed.onLocked();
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
