package dev.rocprofsys.agent;

import dev.rocprofsys.agent.causal.CausalRun;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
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

    public static void start(@Nullable String arguments, Instrumentation instrumentation)
            throws IOException, URISyntaxException {
        if (JdkInternals.isBridgeDefined()) {
            // Listed twice, as when JAVA_TOOL_OPTIONS and the command line both name it. The first one traces.
            return;
        }
        Inheritance inherited = System.getenv(Inheritance.VARIABLE) == null ? null : Inheritance.receive();
        Configuration configuration = inherited == null
                ? Configuration.load(Assignment.collect(System.getenv(), System.getProperties(), arguments))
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
            jdk.defineCausalBridge();
            jdk.runAfterShutdownHooks(CausalRun.start(configuration, program, rootFolder, instrumentation));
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
        session.start(instrumentation, jar());
    }

    static File jar() throws URISyntaxException {
        return new File(
                Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
