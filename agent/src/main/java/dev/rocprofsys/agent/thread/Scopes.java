package dev.rocprofsys.agent.thread;

import dev.rocprofsys.agent.task.TaskKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The parallel regions and tasks that one thread is inside of. Frames are reused, so entering one allocates nothing. */
public final class Scopes {
    /** What a thread is doing. */
    public enum Role {
        /** Code that is no part of a parallel region. */
        SERIAL,
        /** The call that makes a parallel region, outside of its tasks. */
        REGION,
        FORK_JOIN_TASK
    }

    /** One region or task. */
    public static final class Scope {
        public Role role = Role.SERIAL;
        public int slice;

        /** Where the arrows to the tasks that it forks start. */
        public int forkSource;

        /** What the JDK's own tasks in it are called. */
        public @Nullable TaskKind kind;
    }

    private Scope[] stack = {new Scope(), new Scope()};
    private int depth;

    public Scope innermost() {
        return stack[depth];
    }

    /** Returns a token for {@link #leave}, which is never 0. */
    public int enter(Role role, @Nullable TaskKind kind, int slice, int forkSource) {
        if (depth + 1 == stack.length) {
            grow();
        }
        Scope scope = stack[depth + 1];
        scope.role = role;
        scope.kind = kind;
        scope.slice = slice;
        scope.forkSource = forkSource;
        return ++depth;
    }

    /** Leaves a scope, and any inside it whose exit a stack overflow has swallowed. */
    public Scope leave(long token) {
        depth = (int) token - 1;
        return stack[(int) token];
    }

    private void grow() {
        Scope[] larger = Arrays.copyOf(stack, 2 * stack.length);
        for (int i = stack.length; i < larger.length; i++) {
            larger[i] = new Scope();
        }
        stack = larger;
    }
}
