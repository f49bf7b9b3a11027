package dev.rocprofsys.agent.bridge;

import java.util.function.Predicate;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** The base of the event classes, which probes extend to listen. */
public abstract class Hook {
    /** The listeners, in the slots that woven code reads. The JIT takes each for a constant. */
    @Stable
    @SuppressWarnings("MutablePublicArray")
    public static final @Nullable Hook[] INSTALLED = new Hook[64];

    /** A {@link java.util.function.Supplier} of the calls that copies of the API look up. They know this field by name. */
    @SuppressWarnings("NonFinalStaticField")
    public static volatile @Nullable Object api;

    /** As {@link #api}, while a recording is attached. */
    @SuppressWarnings("NonFinalStaticField")
    public static volatile @Nullable Object attachedApi;

    /** Woven code reads this before each event. */
    public boolean listening;

    /** Takes what an event threw, and tells whether the listener may go on. */
    public @Nullable Predicate<Throwable> survives;

    /** Keeps what an event threw from the application. */
    public static void failed(@Nullable Hook hook, Throwable fault) {
        try {
            if (hook != null && hook.survives != null && !hook.survives.test(fault)) {
                hook.listening = false;
            }
        } catch (Throwable again) {
            // The stack or heap is still exhausted, and there is no room left to say so.
        }
    }
}
