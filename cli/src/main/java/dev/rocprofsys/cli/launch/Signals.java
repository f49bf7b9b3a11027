package dev.rocprofsys.cli.launch;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.output.ProcFiles;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.PosixSpawn;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands the launcher's signals to the command. The launcher outlives it, to merge and to pass on its status. */
final class Signals implements InvocationHandler {
    private interface Exit {
        int await() throws IOException, InterruptedException;
    }

    /** The JVM keeps QUIT and USR2 for itself. */
    private static final List<String> FORWARDED = List.of("INT", "TERM", "HUP", "USR1");

    private static final int KILLED_BY = 128;

    private @Nullable ProcessHandle child;
    private int stopStatus;

    /** {@code sun.misc.Signal} has no successor, and naming it makes a warning that javac cannot be told to omit. */
    Signals() {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(Signals.class.getClassLoader(), new Class<?>[] {handler}, this);
            for (String name : FORWARDED) {
                signal.getMethod("handle", signal, handler)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
            }
        } catch (ReflectiveOperationException unavailable) {
            Messages.warn("This JVM cannot pass signals on to the command");
        }
    }

    /** Once the user has asked for an end, the status that a shell would give for that signal; until then 0. */
    synchronized int stopStatus() {
        return stopStatus;
    }

    int runAndForward(ProcessBuilder builder) throws IOException, InterruptedException {
        PosixSpawn posix = Descriptors.anyInherited() ? posixSpawn() : null;
        Exit exit;
        synchronized (this) {
            if (stopStatus != 0) {
                return stopStatus;
            } else if (posix == null) {
                Process process = builder.start();
                child = process.toHandle();
                exit = process::waitFor;
            } else {
                int pid = posix.start(builder, Descriptors.own());
                child = ProcessHandle.of(pid).orElse(null);
                exit = () -> posix.waitFor(pid);
            }
        }
        return exit.await();
    }

    private static @Nullable PosixSpawn posixSpawn() {
        try {
            return new PosixSpawn();
        } catch (NativeException e) {
            Messages.warn("The command does not get the file descriptors above 2: " + e.getMessage());
            return null;
        }
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method handle, Object[] arguments)
            throws ReflectiveOperationException {
        Object signal = arguments[0];
        forward((String) signal.getClass().getMethod("getName").invoke(signal), (Integer)
                signal.getClass().getMethod("getNumber").invoke(signal));
        return null;
    }

    private synchronized void forward(String name, int number) {
        if (!name.equals("USR1")) {
            stopStatus = KILLED_BY + number;
        }
        // A terminal sends Ctrl-C to the command too, and many programs take a second one as "stop cleaning up".
        if (child == null || !child.isAlive() || (name.equals("INT") && isInTerminalForeground())) {
            return;
        }
        try {
            if (name.equals("TERM")) {
                child.destroy();
            } else {
                new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + child.pid()).start();
            }
        } catch (IOException e) {
            Messages.warn("Cannot pass on SIG" + name + ": " + e.getMessage());
        }
    }

    private static boolean isInTerminalForeground() {
        List<String> stat = ProcFiles.statFields("/proc/self/stat");
        int group = 2;
        int terminalsGroup = 5;
        return !stat.isEmpty() && stat.get(group).equals(stat.get(terminalsGroup));
    }
}
