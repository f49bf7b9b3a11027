package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.StackSample.Frame;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call stack, built from its outermost frame inwards. */
public final class Stack {
    private final List<Frame> frames = new ArrayList<>();
    private final List<Method> javaMethods = new ArrayList<>();
    private final Set<Role> roles = EnumSet.noneOf(Role.class);
    private final boolean keepsAgentFrames;
    private @Nullable Method innermost;
    private @Nullable List<Name> outline;

    /** Whether its memory is accounted for, since many samples may share it. */
    boolean charged;

    Stack(boolean keepsAgentFrames) {
        this.keepsAgentFrames = keepsAgentFrames;
    }

    public void push(Method method, int line) {
        roles.add(method.role());
        if (method.role() == Role.HIDDEN || (!keepsAgentFrames && has(Role.AGENT))) {
            return;
        }
        if (method.isJava()) {
            javaMethods.add(method);
        } else if (innermost != null
                && innermost.name().text().equals(method.name().text())) {
            // A library without symbols gives a run of frames that all bear its name.
            return;
        }
        innermost = method;
        frames.add(new Frame(method.name(), Math.max(0, line)));
    }

    public boolean has(Role role) {
        return roles.contains(role);
    }

    List<Frame> frames() {
        return frames;
    }

    /** Where the user's own code is absent, as in a tool like Maven, that of the libraries stands in. */
    List<Name> outline() {
        if (outline == null) {
            outline = Outline.of(javaMethods, has(Role.APPLICATION) ? Role.APPLICATION : Role.LIBRARY);
        }
        return outline;
    }

    boolean hasJava() {
        return !javaMethods.isEmpty();
    }

    /** Tells the application's work, and its waits, from idle workers and from the JVM's service threads. */
    boolean isAtWork() {
        return (has(Role.APPLICATION) || has(Role.LIBRARY)) && !has(Role.IDLE);
    }
}
