package dev.rocprofsys.cli.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.rocprofsys.core.output.ProcFiles;
import dev.rocprofsys.core.recording.AttachLink;
import dev.rocprofsys.core.secrets.Secrets;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Another JVM of this user. Each failure's message completes "Cannot attach to 123: ". */
final class RunningJvm {
    private static final int OLDEST_JAVA = 17;
    private static final int SIGQUIT = 3;

    private final long pid;

    RunningJvm(long pid) {
        this.pid = pid;
    }

    /** The commands of the JVMs that allow attaching, by pid. */
    static SortedMap<Long, String> list() {
        SortedMap<Long, String> all = new TreeMap<>();
        VirtualMachine.list()
                .forEach(jvm -> all.put(
                        Long.valueOf(jvm.id()),
                        String.join(" ", Secrets.mask(List.of(jvm.displayName().split(" "))))));
        all.remove(ProcessHandle.current().pid());
        return all;
    }

    /** Loads the agent, which calls back through a socket that only this user can reach. */
    AttachLink connect(Path agentJar) throws IOException {
        requireOwnJvm();
        Path folder = Files.createTempDirectory("rocprof-sys");
        Path socket = folder.resolve("attach").toAbsolutePath();
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket)).configureBlocking(false);
            load(agentJar, socket.toString());
            SocketChannel channel = server.accept();
            if (channel == null) {
                throw new IOException(
                        "the agent cannot reach " + folder + "; in a container, run this command inside it");
            }
            return new AttachLink(channel);
        } finally {
            Files.deleteIfExists(socket);
            Files.delete(folder);
        }
    }

    private void load(Path agentJar, String argument) throws IOException {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                String version = jvm.getSystemProperties().getProperty("java.specification.version");
                if (Double.parseDouble(version) < OLDEST_JAVA) {
                    throw new IOException("it runs Java " + version + ", and " + OLDEST_JAVA + " or later is needed");
                }
                jvm.loadAgent(agentJar.toString(), argument);
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException e) {
            throw new IOException(
                    "it forbids attaching, as with -XX:+DisableAttachMechanism, or does not answer: " + e.getMessage(),
                    e);
        } catch (AgentLoadException | AgentInitializationException e) {
            throw new IOException("it forbids agents, or cannot read " + agentJar + ": " + e.getMessage(), e);
        }
    }

    /** The JDK attaches by sending SIGQUIT, which would end any other program. */
    private void requireOwnJvm() throws IOException {
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow(() -> new IOException("there is no such process"));
        Optional<String> owner = process.info().user();
        if (!owner.equals(ProcessHandle.current().info().user())) {
            throw new IOException("it belongs to another user"
                    + owner.map(name -> ", " + name).orElse(""));
        }
        String status = ProcFiles.read("/proc/" + pid + "/status");
        if (status.isEmpty()) {
            return;
        }
        if (!ProcFiles.read("/proc/" + pid + "/maps").contains("/libjvm.so")) {
            throw new IOException("it is not a JVM");
        }
        if (!catchesSigquit(status) && !Files.exists(Path.of("/proc/" + pid + "/root/tmp/.java_pid" + pid))) {
            throw new IOException("it is still starting, or forbids attaching");
        }
    }

    private static boolean catchesSigquit(String status) {
        return status.lines()
                .filter(line -> line.startsWith("SigCgt:"))
                .anyMatch(line -> (Long.parseUnsignedLong(line.substring(7).strip(), 16) >> (SIGQUIT - 1) & 1) != 0);
    }
}
