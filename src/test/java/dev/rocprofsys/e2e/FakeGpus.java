package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Machines with made-up GPUs in {@code /sys}, and the libraries that {@code .ci/install-gpu-libraries} provides. */
final class FakeGpus {
    static final Path INSTALLED = Path.of("/opt/rocprof-sys-tests");
    static final Path ROCM_SMI_HEADER = Path.of("/usr/include/rocm_smi/rocm_smi.h");

    private static final Path SOURCES = Jvm.AGENT_JAR.resolveSibling("../src/test");
    static final String TOOL = SOURCES.resolve("tools/fake-amd-gpu").toString();

    /** What the agent finds to read the GPUs with. */
    enum Reader {
        AMD_SMI_24("AMD SMI", "24.5.2"),
        ROCM_SMI_7("ROCm SMI", "7.8.0"),
        ROCM_SMI_6("ROCm SMI", "7.2.0"),
        ROCM_SMI_5("ROCm SMI", "1.0.0"),
        SYSFS("amdgpu sysfs", "6.8.5");

        final String library;
        final String version;

        Reader(String library, String version) {
            this.library = library;
            this.version = version;
        }

        /** Call it after {@link #amd}. */
        Jvm applyTo(Jvm jvm) {
            return switch (this) {
                case AMD_SMI_24 -> withDebian13(jvm, "amd-smi");
                case ROCM_SMI_7 -> jvm.env("LD_LIBRARY_PATH", need(INSTALLED.resolve("rocm-7/lib")));
                case ROCM_SMI_6 -> withDebian13(jvm, "rocm-smi");
                case ROCM_SMI_5 -> {
                    need(ROCM_SMI_HEADER);
                    yield jvm;
                }
                case SYSFS -> after(jvm, "rm /sys/class/kfd");
            };
        }
    }

    private FakeGpus() {}

    /** Gives the JVM that many GPUs, in a mount namespace of its own. */
    static Jvm amd(Jvm jvm, int gpus) throws InterruptedException {
        need(succeeds(TOOL, "--", "true"), "permission to make a mount namespace");
        return jvm.through(TOOL, "--gpus", String.valueOf(gpus), "--");
    }

    /** Runs a shell command before the JVM starts, within whatever it has been put through so far. */
    static Jvm after(Jvm jvm, String command) {
        return jvm.through("bash", "-ec", command + "\nexec \"$@\"", "bash");
    }

    /** Compiles a library in {@code src/test/c} into a folder. */
    static void compile(String source, Path library, String... flags) throws IOException, InterruptedException {
        need(succeeds("gcc", "--version"), "gcc");
        List<String> command = new ArrayList<>(List.of("gcc", "-shared", "-fPIC", "-o", library.toString()));
        command.addAll(List.of(flags));
        command.add(SOURCES.resolve("c").resolve(source).toString());
        output(command);
    }

    static String output(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    static Path need(Path file) {
        need(Files.exists(file), file + ", from .ci/install-gpu-libraries");
        return file;
    }

    private static void need(boolean present, String what) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(present).as("CI has " + what).isTrue();
        }
        assumeTrue(present, "Needs " + what);
    }

    /** These libraries need a newer C library than the machine may have, and so its dynamic linker too. */
    private static Jvm withDebian13(Jvm jvm, String library) {
        Path root = INSTALLED.resolve("debian-13");
        return jvm.through(
                need(root.resolve("runtime/ld-linux-x86-64.so.2")).toString(),
                "--library-path",
                root.resolve("runtime") + ":" + root.resolve(library));
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
