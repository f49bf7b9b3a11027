package dev.rocprofsys.agent.stack;

import dev.rocprofsys.core.event.Name;

/**
 * A Java method or a native function that was seen on a stack.
 *
 * @param name as the flame graph shows it, with the package
 * @param label as the timeline shows it, with the same id as the name
 */
public record Method(Name name, Name label, Role role) {
    /** What its presence says about the stack. */
    public enum Role {
        /** The user's own code, as far as its package tells. */
        APPLICATION,
        LIBRARY,
        JDK,
        /** Where a pool's worker waits for its next task. */
        IDLE,
        AGENT,
        /** Glue that the JVM generates for lambdas and method handles, and leaves out of exceptions' stacks too. */
        HIDDEN,
        NATIVE,
        /** A frame for which the profiler has no name. */
        UNNAMED
    }

    boolean isJava() {
        return role != Role.NATIVE && role != Role.UNNAMED;
    }
}
