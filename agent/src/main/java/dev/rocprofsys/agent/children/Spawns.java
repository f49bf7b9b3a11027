package dev.rocprofsys.agent.children;

import dev.rocprofsys.agent.probe.ProcessProbe;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.children.AgentFlag;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.children.Launcher;
import dev.rocprofsys.core.recording.Recording;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides how each child gets the agent. Where that would change its stdout or stop it from running, it does not. */
final class Spawns implements Consumer<@Nullable Object[]> {
    // The parameters of ProcessImpl.start.
    private static final int COMMAND = 0;
    private static final int ENVIRONMENT = 1;
    private static final int FOLDER = 2;
    private static final int REDIRECTS = 3;
    private static final int REDIRECT_ERROR_STREAM = 4;

    private final @Nullable ProcessProbe processes;
    private final AgentFlag flag;
    private final Inheritance inheritance;
    private final boolean ownStderrJoined;
    private final AtomicLong notFollowed = new AtomicLong();

    Spawns(
            Recording recording,
            @Nullable ProcessProbe processes,
            AgentFlag flag,
            Inheritance inheritance,
            boolean ownStderrJoined) {
        this.processes = processes;
        this.flag = flag;
        this.inheritance = inheritance;
        this.ownStderrJoined = ownStderrJoined;
        recording.describe("children_not_followed", notFollowed);
    }

    long notFollowed() {
        return notFollowed.get();
    }

    @Override
    public void accept(@Nullable Object[] arguments) {
        // The JVM that writes our rocpd file is no child of the program's.
        if (Thread.currentThread() instanceof AgentThread) {
            return;
        }
        String[] command = (String[]) Objects.requireNonNull(arguments[COMMAND]);
        Map<String, String> environment = copyOf((Map<?, ?>) arguments[ENVIRONMENT]);
        boolean joined =
                Boolean.TRUE.equals(arguments[REDIRECT_ERROR_STREAM]) || joinsStderr((Redirect[]) arguments[REDIRECTS]);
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
        return processes == null ? Recorder.NO_ARROW : processes.newArrowToChild();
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
