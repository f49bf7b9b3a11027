package dev.rocprofsys.agent.bridge;

import java.lang.invoke.MethodHandle;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls. The build renames it to {@code java.lang.RocprofsysHook} and the agent defines it in {@code
 * java.base}, where every class loader and module can see it. So it must refer to nothing but the JDK.
 */
public abstract class Hook {
    /**
     * The hook of each site. Compiled woven code holds its entry as a constant, and may go on asking a hook that has
     * been removed whether it {@link #skips}. The calls below read the array afresh.
     */
    @Stable
    @SuppressWarnings("MutablePublicArray")
    public static final @Nullable Hook[] INSTALLED = new Hook[256];

    /** A {@link java.util.function.Supplier} of the calls that copies of the API look up. */
    @SuppressWarnings("NonFinalStaticField")
    public static volatile @Nullable Object api;

    /** As {@link #api}, while a recording is attached. */
    @SuppressWarnings("NonFinalStaticField")
    public static volatile @Nullable Object attachedApi;

    /** Replaces the arguments with which the JDK starts a process. Called only with {@code FOLLOW_CHILDREN}. */
    @SuppressWarnings("NonFinalStaticField")
    public static volatile @Nullable UnaryOperator<Object[]> spawning;

    /** A quick reason not to {@link #enter}. It is all of a hook that the JIT copies into the application's code. */
    public boolean skips(Object first, Object second) {
        return false;
    }

    /** Runs before the method, with the site's two operands. Returns a token for {@link #exit}, or 0 to skip it. */
    public abstract long enter(Object first, Object second);

    /** Runs after the method. The result is null if it is a primitive other than a boolean. */
    public void exit(long token, Object first, Object second, @Nullable Object result, @Nullable Throwable thrown) {}

    /**
     * Runs before the method of an intercepting site, in place of {@link #enter}, and may replace its arguments.
     *
     * @param method the name and descriptor
     * @return what is to be given the result, boxed, and the exception; or null
     */
    public @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> intercept(
            Class<?> owner, String method, @Nullable Object[] arguments) throws ReflectiveOperationException {
        return null;
    }

    /**
     * Runs before each method of a site that has all of a class's public ones, in place of {@link #enter}.
     *
     * @param method the class, name and descriptor
     * @return what is to be given the result, boxed, and the exception; or null
     */
    public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> call(
            Class<?> owner, String method, @Nullable Object self, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        return null;
    }

    /**
     * What is to run in place of the method of a {@link #call}, or null. It takes the receiver, or else the first
     * argument. The call is given its outcome, and returns the method's result.
     */
    public @Nullable MethodHandle standIn(Object call) {
        return null;
    }

    /** Takes what {@link #enter} or {@link #exit} threw, which the application must never see. */
    protected abstract void failed(Throwable fault);

    /** Out of line, so that a woven method stays small enough to be inlined where it was before. */
    @DontInline
    public static long callEnter(int site, Object first, Object second) {
        Hook hook = INSTALLED[site];
        return hook == null ? 0 : hook.enter(first, second);
    }

    /** A call may outlast the recording in which it began, and its token means nothing to the next. */
    @DontInline
    public static void callExit(
            int site,
            Hook entered,
            long token,
            Object first,
            Object second,
            @Nullable Object result,
            @Nullable Throwable thrown) {
        if (entered == INSTALLED[site]) {
            entered.exit(token, first, second, result, thrown);
        }
    }

    @DontInline
    public static void callOutOfLine(Runnable slowPath) {
        slowPath.run();
    }

    public static void failed(int site, Throwable fault) {
        try {
            Hook hook = INSTALLED[site];
            if (hook != null) {
                hook.failed(fault);
            }
        } catch (Throwable again) {
            // The stack or heap is still exhausted, and there is no room left to say so.
        }
    }
}
