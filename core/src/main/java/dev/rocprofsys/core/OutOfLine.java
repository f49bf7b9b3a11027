package dev.rocprofsys.core;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a slow path out of the code that the JIT makes of a hot one. Inlined, each of its branches would throw that
 * code away when first taken. Only the JDK's own classes may say so, so the agent lends one.
 */
public final class OutOfLine {
    private static @Nullable Executor caller;

    private OutOfLine() {}

    /** The executor runs its task at once, in a method that is never inlined. */
    public static void use(@Nullable Executor neverInlined) {
        caller = neverInlined;
    }

    public static void run(Runnable slowPath) {
        Executor current = caller;
        if (current != null) {
            current.execute(slowPath);
        } else {
            slowPath.run();
        }
    }
}
