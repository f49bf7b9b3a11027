package dev.rocprofsys.core.output;

import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.core.settings.Environment;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The program being traced. Its commands may hold secrets, so only {@link #storedCommand} belongs in a file.
 *
 * @param command the jar or main class, then its arguments
 * @param jvmCommand the whole command line, where the system tells it
 * @param rank the rank under MPI or Slurm
 */
public record Program(
        String tag,
        List<String> command,
        List<String> jvmCommand,
        long pid,
        @Nullable String rank,
        long launchMillis,
        Map<String, String> environment) {

    /** A launcher's own rank comes first: under Slurm, all the ranks of one mpirun inherit the same SLURM_PROCID. */
    static final List<String> RANK_VARIABLES =
            List.of("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "MV2_COMM_WORLD_RANK", "SLURM_PROCID");

    static final List<String> SIZE_VARIABLES =
            List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE", "SLURM_NTASKS");

    private static final String SOURCE_LAUNCHER = "jdk.compiler/com.sun.tools.javac.launcher.";

    // MPJ Express starts these, with the program's class, and the rank of a process, among their arguments.
    private static final String MPJ_PROCESS = "runtime.daemon.Wrapper";
    private static final String MPJ_THREADS = "runtime.starter.MulticoreStarter";

    private static final String NUMBER = "\\d{1,9}";

    public static Program current() {
        List<String> jvmCommand = List.of(ProcFiles.read("/proc/self/cmdline").split("\0"));
        List<String> command = words(System.getProperty("sun.java.command", ""), jvmCommand);
        if (command.size() > 1 && command.get(0).startsWith(SOURCE_LAUNCHER)) {
            command = command.subList(1, command.size());
        }
        long pid = ProcFiles.pid();
        String rank = firstNumber(Environment.variables(), RANK_VARIABLES);
        String main = command.get(0);
        if (main.equals(MPJ_PROCESS) && command.size() > 7 && command.get(6).matches(NUMBER)) {
            rank = command.get(6);
            main = command.get(7);
        } else if (main.equals(MPJ_THREADS) && command.size() > 6) {
            main = command.get(6);
        }
        return new Program(
                tagOf(main),
                command,
                jvmCommand,
                pid != 0 ? pid : ProcessHandle.current().pid(),
                rank,
                System.currentTimeMillis(),
                Environment.variables());
    }

    /** The program that this process is about to start. */
    public static Program launched(String tag, List<String> command) {
        Program launcher = current();

        return new Program(
                tag, command, command, launcher.pid, launcher.rank, launcher.launchMillis, launcher.environment);
    }

    /** The command line without its arguments, or else with those masked that look like secrets. */
    List<String> storedCommand(boolean withArguments) {
        return withArguments
                ? Secrets.mask(jvmCommand.size() > 1 ? jvmCommand : command)
                : JvmCommand.withoutArguments(jvmCommand, command.get(0));
    }

    public String processName() {
        return rank == null ? tag : tag + " rank " + rank;
    }

    /** What tells this process's files from those of its siblings. */
    String fileId() {
        return rank == null ? Long.toString(pid) : rank;
    }

    /** The launcher joins the words with blanks. The end of the real command line still has them apart. */
    static List<String> words(String command, List<String> jvmCommand) {
        int length = -1;
        for (int first = jvmCommand.size() - 1; first > 0 && length < command.length(); first--) {
            length += jvmCommand.get(first).length() + 1;
            List<String> tail = jvmCommand.subList(first, jvmCommand.size());
            if (length == command.length() && String.join(" ", tail).equals(command)) {
                return tail;
            }
        }
        return List.of(command.split(" "));
    }

    public static String tagOf(String main) {
        String name = main.substring(Math.max(main.lastIndexOf('/'), main.lastIndexOf(File.separatorChar)) + 1);
        for (String extension : List.of(".jar", ".war", ".java")) {
            if (name.toLowerCase(Locale.ROOT).endsWith(extension)) {
                return name.substring(0, name.length() - extension.length());
            }
        }
        return name.isEmpty() ? "java" : name.substring(name.lastIndexOf('.') + 1);
    }

    static @Nullable String firstNumber(Map<String, String> environment, List<String> variables) {
        for (String variable : variables) {
            String value = environment.get(variable);
            if (value != null && value.matches(NUMBER)) {
                return value;
            }
        }
        return null;
    }
}
