package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.children.AgentFlag;
import dev.rocprofsys.core.children.Launcher;
import dev.rocprofsys.core.output.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The command that a launcher was given.
 *
 * @param target the index of the one {@code java} that is to get the agent, or {@link #ANY}
 */
record UserCommand(List<String> words, int target) {
    private static final int ANY = -1;

    /** A jar alone runs on the launcher's own Java. */
    static UserCommand of(List<String> words) {
        List<String> all = new ArrayList<>(words);
        if (words.get(0).endsWith(".jar")) {
            all.addAll(
                    0,
                    List.of(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-jar"));
        }
        return new UserCommand(List.copyOf(all), ANY);
    }

    /** Named as its JVM would name itself, or else after the script or tool. */
    Program program() {
        JavaArguments java = JavaArguments.in(words.subList(Math.max(0, target), words.size()));
        return java == null
                ? Program.launched(new File(words.get(0)).getName(), words)
                : Program.launched(Program.tagOf(java.command().get(0)), java.command());
    }

    /** Returns the words to run, and changes the environment if the agent has to travel there. */
    List<String> withAgent(AgentFlag flag, Map<String, String> environment) throws IOException {
        String[] command = words.toArray(new String[0]);
        flag.removeFrom(environment);
        if (flag.isIn(command, environment)) {
            return words;
        }
        Launcher launcher = target == ANY ? Launcher.of(command, null) : Launcher.JAVA;
        if (launcher == Launcher.UNTRACEABLE_JAVA) {
            throw new IOException("Cannot trace " + command[0] + ": the agent needs Java 17 or later with the module"
                    + " java.instrument, and no flag that writes a CDS archive or an AOT cache");
        }
        if (launcher == Launcher.JAVA) {
            return List.of(flag.addTo(command, Math.max(0, target)));
        }
        flag.addTo(environment);
        return words;
    }
}
