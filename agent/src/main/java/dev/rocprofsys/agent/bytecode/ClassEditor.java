package dev.rocprofsys.agent.bytecode;

import org.jspecify.annotations.Nullable;

/** One reason to edit the application's classes. */
public interface ClassEditor {
    /** What to do to each of the class's methods, or null if it is of no concern. Most are not, so this must be quick. */
    @Nullable
    MethodEdit editFor(LoadingClass type);

    /** A class or a method that was of concern loads unchanged. */
    void leftUnchanged(String what, String reason);
}
