package dev.rocprofsys.agent;

import dev.rocprofsys.agent.causal.CausalRun;
import dev.rocprofsys.agent.internals.JdkInternals;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.Privileged;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.config.ConfigLayers;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Environment;
import dev.rocprofsys.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the settings, and starts tracing unless they or the file system say no. */
public final class Agent {
    private Agent() {}

    /** The agent's threads inherit its own permissions from here, whatever security manager comes later. */
    public static void start(@Nullable String arguments, Instrumentation instrumentation) {
        new Privileged<Boolean>() {
            @Override
            public Boolean run() {
                try {
                    startNow(arguments, instrumentation);
                } catch (IOException | URISyntaxException e) {
                    Messages.warn("Not tracing: " + e);
                }
                return true;
            }
        }.call();
    }

    private static void startNow(@Nullable String arguments, Instrumentation instrumentation)
            throws IOException, URISyntaxException {
        if (JdkInternals.isBridgeDefined()) {
            // Listed twice, as when JAVA_TOOL_OPTIONS and the command line both name it. The first one traces.
            return;
        }
        Inheritance inherited =
                Environment.variables().get(Inheritance.VARIABLE) == null ? null : Inheritance.receive();
        Configuration configuration = inherited == null
                ? ConfigLayers.load(Assignment.collect(Environment.variables(), System.getProperties(), arguments))
                : inherited.configuration(arguments);
        ShortForm.enableIfUsed(instrumentation);
        if (!configuration.get(Settings.ENABLED)) {
            return;
        }
        JdkInternals jdk = new JdkInternals(instrumentation);
        jdk.defineBridge();
        configuration.report();
        Program program = Program.current();
        Path rootFolder = inherited == null ? null : inherited.folder();
        if (Settings.CAUSAL.isOn(configuration)) {
            jdk.runAfterShutdownHooks(CausalRun.start(configuration, program, rootFolder, jar(), instrumentation));
            return;
        }
        OutputFiles files;
        try {
            files = OutputFiles.create(configuration, program, rootFolder);
        } catch (IOException e) {
            Messages.warn("Not tracing: " + e.getMessage());
            return;
        }
        Session session = new Session(configuration, program, files, inherited);
        jdk.runAfterShutdownHooks(session.finalizer());
        try {
            session.start(instrumentation, jar());
        } catch (IOException | RuntimeException | Error e) {
            session.noteFailedStart(e);
        }
    }

    static File jar() throws URISyntaxException {
        return new File(
                Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
