package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.core.event.StackSample.Frame;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A call stack, built from its outermost frame inwards. */
public final class Stack {
    private final List<Frame> frames = new ArrayList<>();
    private final Set<Role> roles = EnumSet.noneOf(Role.class);
    private final boolean keepsAgentFrames;

    /** Whether its memory is accounted for, since many samples may share it. */
    boolean charged;

    Stack(boolean keepsAgentFrames) {
        this.keepsAgentFrames = keepsAgentFrames;
    }

    public void push(Method method, int line) {
        roles.add(method.role());
        if (method.role() == Role.HIDDEN || (!keepsAgentFrames && roles.contains(Role.AGENT))) {
            return;
        }
        Frame frame = new Frame(method.name(), Math.max(0, line));
        // A library without symbols gives a run of frames that all bear its name.
        if (method.role() != Role.NATIVE || frames.isEmpty() || !frame.equals(frames.get(frames.size() - 1))) {
            frames.add(frame);
        }
    }

    List<Frame> frames() {
        return frames;
    }

    /** Tells the application's work, and its waits, from idle workers and from the JVM's service threads. */
    boolean isAtWork() {
        return roles.contains(Role.APPLICATION) && !roles.contains(Role.IDLE);
    }
}
