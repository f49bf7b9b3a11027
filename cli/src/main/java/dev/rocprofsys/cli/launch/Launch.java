package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.children.AgentFlag;
import dev.rocprofsys.core.children.Inheritance;
import dev.rocprofsys.core.children.PlainPaths;
import dev.rocprofsys.core.children.Roster;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.perfetto.merge.Input;
import dev.rocprofsys.perfetto.merge.Merger;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One run of a command. The launcher is the root of its JVMs, as a JVM with FOLLOW_CHILDREN is of its own. */
final class Launch {
    private static final long NO_ARROW = 0;

    // A shell's statuses.
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;

    private final Configuration configuration;
    private final UserCommand command;
    private final Map<String, String> addedVariables;
    private final Program program;
    private final Path folder;
    private final Roster roster;
    private final List<File> createdFolders = new ArrayList<>();
    private final List<Input> traces = new ArrayList<>();
    private boolean started;

    Launch(Configuration configuration, UserCommand command, Map<String, String> addedVariables) throws IOException {
        this.configuration = configuration;
        this.command = command;
        this.addedVariables = addedVariables;
        this.program = command.program();
        this.folder = OutputFiles.traceFolder(configuration, program);
        this.roster = Roster.beside(mergedTrace());
    }

    Path folder() {
        return folder;
    }

    /** Returns the command's exit status. */
    int run(Signals signals) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder().inheritIO();
        Map<String, String> environment = builder.environment();
        restoreJvmOptions(environment);
        environment.putAll(addedVariables);
        builder.command(ExactWords.of(command.withAgent(agentFlag(), environment)));
        environment.put(
                Inheritance.VARIABLE,
                Inheritance.of(configuration, PlainPaths.viaFolder(roster.file()), environment)
                        .encode(NO_ARROW, false));
        if (!configuration.get(Settings.ENABLED)) {
            return execute(builder, signals);
        }
        createFolder();
        try {
            return execute(builder, signals);
        } finally {
            closeRoster();
        }
    }

    /** Says where the output is. A failure here is only a warning, since the exit status is the command's. */
    void merge() {
        if (!started || !configuration.get(Settings.ENABLED)) {
            return;
        }
        if (traces.isEmpty()) {
            boolean tracing = configuration.get(Settings.TRACE) && !Settings.CAUSAL.isOn(configuration);
            if (tracing || !Files.exists(folder)) {
                Messages.warn("Nothing was traced: the command started no JVM, or hid the agent from it");
            } else {
                Messages.info("Output: " + folder);
            }
            return;
        }
        try {
            // Each rank has a launcher of its own, and only the merge command sees them all.
            boolean isOneRank = program.rank() != null && traces.size() == 1;
            Messages.info("Trace: " + (isOneRank ? traces.get(0).file() : mergeTraces()));
            Messages.info(
                    "Open it with rocprof-sys open or in https://ui.perfetto.dev, or see where the time went: rocprof-sys report");
        } catch (IOException e) {
            Messages.warn("Cannot write " + mergedTrace() + ": " + e.getMessage() + ". Each JVM's trace is beside it");
        }
    }

    private String mergeTraces() throws IOException {
        Merger.Result result = Merger.merge(traces, mergedTrace(), bytes -> {});
        return result.file() + " (JVMs: " + traces.size()
                + (result.cut().isEmpty() ? "" : ", cut short: " + result.cut().size()) + ")";
    }

    private Path mergedTrace() {
        return folder.resolve("merged.proto");
    }

    private int execute(ProcessBuilder builder, Signals signals) throws InterruptedException {
        try {
            int status = signals.runAndForward(builder);
            started = true;
            return status;
        } catch (IOException e) {
            // The JDK's words are "error=2, No such file or directory", or from 24 on "error: 2 (No such...)".
            String reason = String.valueOf(
                    e.getCause() == null ? e.getMessage() : e.getCause().getMessage());
            boolean absent = reason.matches(".*error[=:] ?2\\b.*");
            Messages.warn("Cannot run " + command.words().get(0) + ": " + (absent ? "no such command" : reason));
            return absent ? NOT_FOUND : NOT_EXECUTABLE;
        }
    }

    private void createFolder() throws IOException {
        for (File missing = folder.toFile(); missing != null && !missing.exists(); missing = missing.getParentFile()) {
            createdFolders.add(missing);
        }
        OutputFiles.createNew(roster.file());
    }

    private void closeRoster() {
        try {
            for (Roster.Child child : roster.close()) {
                traces.add(new Input(child.trace(), child.arrow()));
            }
        } catch (IOException e) {
            Messages.warn("The command removed or damaged its output folder, " + folder);
            started = false;
        }
        for (File created : createdFolders) {
            // Only a folder that is still empty is removed.
            created.delete();
        }
    }

    /** The script in {@code bin} keeps these from the launcher's own JVM. */
    private static void restoreJvmOptions(Map<String, String> environment) {
        for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            String kept = environment.remove("_ROCPROFSYS_KEPT_" + name);
            if (kept != null) {
                environment.put(name, kept);
            }
        }
    }

    private static AgentFlag agentFlag() throws IOException {
        Path jar = Path.of(URI.create(
                Launch.class.getProtectionDomain().getCodeSource().getLocation().toString()));
        return new AgentFlag(PlainPaths.ofJar(jar), jar.toFile().getName());
    }
}
