package dev.rocprofsys.agent.children;

import dev.rocprofsys.agent.probe.ProcessProbe;
import dev.rocprofsys.agent.probe.SpawnProbe;
import dev.rocprofsys.core.children.AgentFlag;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.children.PlainPaths;
import dev.rocprofsys.core.children.Roster;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Environment;
import dev.rocprofsys.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Wires this JVM into a tree of JVMs, as its root or as a descendant. */
public final class Family {
    private static final String FEATURE = "child JVMs";

    private final Recording recording;
    private final SpawnProbe spawning;
    private final @Nullable ProcessProbe processes;
    private final Path trace;
    private final File jar;

    public Family(Recording recording, SpawnProbe spawning, @Nullable ProcessProbe processes, Path trace, File jar) {
        this.recording = recording;
        this.spawning = spawning;
        this.processes = processes;
        this.trace = trace;
        this.jar = jar;
    }

    /** A JVM that has inherited nothing is the root. */
    public void join(@Nullable Inheritance inherited) {
        try {
            if (inherited == null) {
                becomeRoot();
                return;
            }
            new Roster(inherited.roster()).enrol(trace, inherited.arrow());
            if (recording.configuration().get(Settings.FOLLOW_CHILDREN)) {
                followChildren(inherited.roster(), inherited.isStderrJoined());
            }
        } catch (IOException | UnsupportedOperationException e) {
            recording.losses().disable(FEATURE, e.toString());
        }
    }

    private void becomeRoot() throws IOException {
        Roster roster = Roster.beside(trace);
        Spawns spawns = followChildren(PlainPaths.viaFolder(roster.file()), false);
        roster.create();
        recording.finishTraceWith(new Supplier<>() {
            @Override
            public String get() {
                return merge(roster, spawns.notFollowed());
            }
        });
    }

    private Spawns followChildren(Path roster, boolean stderrJoined) throws IOException {
        AgentFlag flag = new AgentFlag(PlainPaths.ofJar(jar.toPath()), jar.getName());
        Inheritance inheritance = Inheritance.of(recording.configuration(), roster, Environment.variables());
        Spawns spawns = new Spawns(recording, processes, flag, inheritance, stderrJoined);
        spawning.editWith(spawns);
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
