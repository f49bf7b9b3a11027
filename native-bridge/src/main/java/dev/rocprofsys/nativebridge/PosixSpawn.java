package dev.rocprofsys.nativebridge;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.StringArray;
import com.sun.jna.ptr.IntByReference;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts a process that keeps this one's file descriptors. {@link ProcessBuilder} closes all but the first three. */
public final class PosixSpawn {
    private static final int EINTR = 4;
    private static final int ENOEXEC = 8;
    /** More than any C library's {@code posix_spawn_file_actions_t} takes. */
    private static final int ACTIONS_BYTES = 512;

    private static final int KILLED_BY = 128;
    private static final Charset SYSTEM_CHARSET = Charset.forName(System.getProperty("sun.jnu.encoding"));

    private final Function initActions;
    private final Function addClose;
    private final Function spawn;
    private final Function waitpid;
    private final Function strerror;

    public PosixSpawn() throws NativeException {
        SharedLibrary libc = SharedLibrary.open(List.of("libc.so.6"));
        initActions = libc.function("posix_spawn_file_actions_init");
        addClose = libc.function("posix_spawn_file_actions_addclose");
        spawn = libc.function("posix_spawnp");
        waitpid = libc.function("waitpid");
        strerror = libc.function("strerror");
    }

    /**
     * Starts the builder's command with its environment, and returns the pid.
     *
     * @param closed the descriptors that the child is not to have
     * @throws IOException worded as the JDK's is
     */
    public int start(ProcessBuilder builder, Collection<Integer> closed) throws IOException {
        Memory actions = new Memory(ACTIONS_BYTES);
        initActions.invokeInt(new Object[] {actions});
        closed.forEach(descriptor -> addClose.invokeInt(new Object[] {actions, descriptor}));
        StringArray environment = environmentOf(builder);
        IntByReference pid = new IntByReference();
        List<String> words = builder.command().stream().map(PosixSpawn::bytesOf).toList();
        int error = spawn(pid, words, actions, environment);
        if (error == ENOEXEC) {
            // The JDK and every shell take such a file for a script without its first line.
            List<String> script = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\"", "sh"));
            script.addAll(words);
            error = spawn(pid, script, actions, environment);
        }
        if (error != 0) {
            throw new IOException("error=" + error + ", " + strerror.invokeString(new Object[] {error}, false));
        }
        return pid.getValue();
    }

    /** Returns the exit status, or 128 plus the signal that killed the process. */
    public int waitFor(int pid) throws IOException {
        IntByReference status = new IntByReference();
        while (waitpid.invokeInt(new Object[] {pid, status, 0}) < 0) {
            if (Native.getLastError() != EINTR) {
                throw new IOException("cannot wait for process " + pid + ": error " + Native.getLastError());
            }
        }
        int signal = status.getValue() & 0x7F;
        return signal == 0 ? status.getValue() >> Byte.SIZE & 0xFF : KILLED_BY + signal;
    }

    private int spawn(IntByReference pid, List<String> words, Memory actions, StringArray environment) {
        StringArray arguments = arrayOf(words);
        return spawn.invokeInt(new Object[] {pid, arguments.getPointer(0), actions, null, arguments, environment});
    }

    /** Inherited variables keep their bytes, which need not be valid text in this JVM's locale. */
    private static StringArray environmentOf(ProcessBuilder builder) throws IOException {
        Map<String, String> changed = new HashMap<>(builder.environment());
        List<String> variables = new ArrayList<>();
        for (String variable : Files.readString(Path.of("/proc/self/environ"), StandardCharsets.ISO_8859_1)
                .split("\0", -1)) {
            String[] parts = new String(variable.getBytes(StandardCharsets.ISO_8859_1), SYSTEM_CHARSET).split("=", 2);
            if (parts.length == 2 && changed.remove(parts[0], parts[1])) {
                variables.add(variable);
            }
        }
        changed.forEach((name, value) -> variables.add(bytesOf(name + "=" + value)));
        return arrayOf(variables);
    }

    /** Returns one character for each byte that the system would see. */
    private static String bytesOf(String text) {
        return new String(text.getBytes(SYSTEM_CHARSET), StandardCharsets.ISO_8859_1);
    }

    private static StringArray arrayOf(List<String> bytes) {
        return new StringArray(bytes.toArray(new String[0]), StandardCharsets.ISO_8859_1.name());
    }
}
