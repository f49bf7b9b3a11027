package dev.rocprofsys.agent.children;

import static dev.rocprofsys.agent.children.SpawnWeaving.COMMAND;
import static dev.rocprofsys.agent.children.SpawnWeaving.ENVIRONMENT;
import static dev.rocprofsys.agent.children.SpawnWeaving.FOLDER;
import static dev.rocprofsys.agent.children.SpawnWeaving.REDIRECTS;
import static dev.rocprofsys.agent.children.SpawnWeaving.REDIRECT_ERROR_STREAM;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.children.AgentFlag;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.children.Launcher;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides how each child gets the agent. Where that would change its stdout or stop it from running, it does not. */
final class Spawns implements UnaryOperator<Object[]> {
    private final Recording recording;
    private final Threads threads;
    private final AgentFlag flag;
    private final Inheritance inheritance;
    private final boolean ownStderrJoined;
    private final AtomicLong notFollowed = new AtomicLong();

    Spawns(Recording recording, Threads threads, AgentFlag flag, Inheritance inheritance, boolean ownStderrJoined) {
        this.recording = recording;
        this.threads = threads;
        this.flag = flag;
        this.inheritance = inheritance;
        this.ownStderrJoined = ownStderrJoined;
        recording.describe("children_not_followed", notFollowed);
    }

    long notFollowed() {
        return notFollowed.get();
    }

    @Override
    public Object[] apply(Object[] arguments) {
        try {
            // The JVM that writes our rocpd file is no child of the program's.
            return Thread.currentThread() instanceof AgentThread ? arguments : follow(arguments.clone());
        } catch (RuntimeException | LinkageError fault) {
            recording.losses().disable(Family.FEATURE, fault.toString());
            return arguments;
        }
    }

    private Object[] follow(Object[] arguments) {
        String[] command = (String[]) arguments[COMMAND];
        Map<String, String> environment = copyOf((Map<?, ?>) arguments[ENVIRONMENT]);
        boolean joined = (Boolean) arguments[REDIRECT_ERROR_STREAM] || joinsStderr((Redirect[]) arguments[REDIRECTS]);
        flag.removeFrom(environment);
        if (!flag.isIn(command, environment)) {
            Launcher launcher = Launcher.of(command, (String) arguments[FOLDER]);
            if (launcher == Launcher.JAVA) {
                arguments[COMMAND] = flag.addTo(command, 0);
            } else if (launcher == Launcher.OTHER && !joined) {
                flag.addTo(environment);
            } else {
                notFollowed.incrementAndGet();
            }
        }
        environment.put(Inheritance.VARIABLE, inheritance.encode(startArrow(), joined));
        arguments[ENVIRONMENT] = environment;
        return arguments;
    }

    /** Whether stderr goes into stdout's file, or into our own stderr where that is part of our stdout. */
    private boolean joinsStderr(Redirect @Nullable [] redirects) {
        if (redirects == null) {
            return false;
        }
        Redirect stderr = redirects[2];
        File file = stderr.file();
        return stderr.type() == Redirect.Type.INHERIT
                ? ownStderrJoined
                : file != null && !file.equals(Redirect.DISCARD.file()) && file.equals(redirects[1].file());
    }

    private long startArrow() {
        ThreadState state = threads.current();
        if (state == null || state.spawn == null) {
            return Recorder.NO_ARROW;
        }
        state.arrowToChild = state.recorder.newArrow();
        return state.arrowToChild;
    }

    /** The JDK takes only its own kind of map. Inherited entries stay in it, as their bytes need not be valid text. */
    private static Map<String, String> copyOf(@Nullable Map<?, ?> environment) {
        Map<String, String> copy = new ProcessBuilder().environment();
        if (environment != null) {
            Map<?, ?> wanted = new HashMap<>(environment);
            Map<String, String> inherited = new HashMap<>(copy);
            copy.keySet().retainAll(wanted.keySet());
            for (Map.Entry<?, ?> variable : wanted.entrySet()) {
                if (!variable.getValue().equals(inherited.get((String) variable.getKey()))) {
                    copy.put((String) variable.getKey(), (String) variable.getValue());
                }
            }
        }
        return copy;
    }
}
