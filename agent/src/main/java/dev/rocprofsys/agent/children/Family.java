package dev.rocprofsys.agent.children;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.children.AgentFlag;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.children.PlainPaths;
import dev.rocprofsys.core.children.Roster;
import dev.rocprofsys.core.settings.Environment;
import dev.rocprofsys.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Wires this JVM into a tree of JVMs, as its root or as a descendant. */
public final class Family {
    static final String FEATURE = "child JVMs";

    private final Recording recording;
    private final Threads threads;
    private final Path trace;
    private final File jar;

    public Family(Recording recording, Threads threads, Path trace, File jar) {
        this.recording = recording;
        this.threads = threads;
        this.trace = trace;
        this.jar = jar;
    }

    /** A JVM that has inherited nothing is the root. */
    public void join(@Nullable Inheritance inherited, Instrumentation instrumentation) {
        try {
            if (inherited == null) {
                becomeRoot(instrumentation);
                return;
            }
            new Roster(inherited.roster()).enrol(trace, inherited.arrow());
            if (recording.configuration().get(Settings.FOLLOW_CHILDREN)) {
                followChildren(inherited.roster(), inherited.isStderrJoined(), instrumentation);
            }
        } catch (IOException | UnmodifiableClassException | UnsupportedOperationException e) {
            recording.losses().disable(FEATURE, e.toString());
        }
    }

    private void becomeRoot(Instrumentation instrumentation) throws IOException, UnmodifiableClassException {
        Roster roster = Roster.beside(trace);
        Spawns spawns = followChildren(PlainPaths.viaFolder(roster.file()), false, instrumentation);
        roster.create();
        recording.finishTraceWith(new Supplier<>() {
            @Override
            public String get() {
                return merge(roster, spawns.notFollowed());
            }
        });
    }

    private Spawns followChildren(Path roster, boolean stderrJoined, Instrumentation instrumentation)
            throws IOException, UnmodifiableClassException {
        AgentFlag flag = new AgentFlag(PlainPaths.ofJar(jar.toPath()), jar.getName());
        Inheritance inheritance = Inheritance.of(recording.configuration(), roster, Environment.variables());
        Spawns spawns = new Spawns(recording, threads, flag, inheritance, stderrJoined);
        Hook.spawning = spawns;
        new SpawnWeaving(recording.losses()).install(instrumentation);
        return spawns;
    }

    private String merge(Roster roster, long notFollowed) {
        try {
            return new Merging(trace, roster).complete()
                    + (notFollowed == 0 ? "" : "; children not followed, lest they behave differently: " + notFollowed);
        } catch (IOException | OutOfMemoryError e) {
            recording.losses().disable(FEATURE, "cannot write merged.proto: " + e.getMessage());
            return trace.toString();
        }
    }
}
