package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What else is in a JVM: other agents, other versions of our libraries, and shared classes. */
class NeighboursIT extends EndToEnd {
    private static final Path BYTE_BUDDY = Jvm.NEIGHBOURS.resolve("byte-buddy.jar");
    private static final Path PROTOBUF = Jvm.NEIGHBOURS.resolve("protobuf-java.jar");

    static class OwnLibraries {
        public static void main(String[] args) throws Exception {
            Everything.main(args);
            URL[] jars = {
                Path.of(args[0]).toUri().toURL(), Path.of(args[1]).toUri().toURL()
            };
            for (ClassLoader loader : List.of(ClassLoader.getSystemClassLoader(), new URLClassLoader(jars, null))) {
                Class<?> type = loader.loadClass("net.bytebuddy.jar.asm.Type");
                Class<?> protobuf = loader.loadClass("com.google.protobuf.WireFormat");
                System.out.println(type.getMethod("getDescriptor", Class.class).invoke(null, int[].class));
                System.out.println(
                        protobuf.getMethod("getTagFieldNumber", int.class).invoke(null, 80));
                System.out.println(type.getProtectionDomain().getCodeSource().getLocation());
                System.out.println(
                        protobuf.getProtectionDomain().getCodeSource().getLocation());
            }
        }
    }

    @Test
    void theApplicationKeepsItsOwnVersionsOfOurLibraries() throws Exception {
        Jvm jvm = java().classPath(BYTE_BUDDY, PROTOBUF, Jvm.TEST_CLASSES, Jvm.API_JAR)
                .env("XDG_CACHE_HOME", folder)
                .set("instrument", "net.bytebuddy.*,com.google.protobuf.*")
                .command(OwnLibraries.class.getName(), BYTE_BUDDY.toString(), PROTOBUF.toString());

        Run run = jvm.run().succeeded().behavedLike(jvm.withoutAgent().run());

        assertSawEverything(run);
        assertThat(run.trace().slices("WireFormat.getTagFieldNumber")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void jacocoAndOpenTelemetryWorkBeforeAndAfterUs(boolean weAreFirst) throws Exception {
        Path coverage = folder.resolve("jacoco.exec");
        List<Object> agents = new ArrayList<>(List.of(
                Jvm.AGENT_JAR,
                Jvm.NEIGHBOURS.resolve("org.jacoco.agent.jar") + "=includes=*Everything,destfile=" + coverage,
                Jvm.NEIGHBOURS.resolve("opentelemetry-javaagent.jar")));
        if (!weAreFirst) {
            Collections.reverse(agents);
        }

        Run run = java(Everything.class)
                .agents(agents.toArray())
                .env("XDG_CACHE_HOME", folder)
                .options("-Dotel.traces.exporter=none", "-Dotel.metrics.exporter=none", "-Dotel.logs.exporter=none")
                .options("-Dotel.javaagent.logging=none", "-XX:TieredStopAtLevel=1")
                .set("instrument", Everything.class.getName())
                .run();

        assertThat(run.exitCode()).isZero();
        assertThat(run.stdout().lines()).containsExactly("worker", "3", "49995000");
        assertSawEverything(run);
        assertThat(run.trace().slices("Everything.main")).hasSize(1);
        assertThat(run.trace().slices().inCategory("host").names())
                .as("JaCoCo's own methods")
                .noneMatch(name -> name.contains("jacoco"));
        assertThat(Files.readString(coverage, StandardCharsets.ISO_8859_1)).contains("programs/Everything");
    }

    @Test
    void theApplicationsClassesStillComeFromItsArchive() throws Exception {
        Path archive = folder.resolve("app.jsa");
        Path jar = folder.resolve("app.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        jar.toString(),
                        "-C",
                        Jvm.TEST_CLASSES.toString(),
                        "dev/rocprofsys/e2e/programs");
        Jvm jvm = java().classPath(jar, Jvm.API_JAR).command(Everything.class.getName());
        java().classPath(jar, Jvm.API_JAR)
                .withoutAgent()
                .options("-XX:ArchiveClassesAtExit=" + archive)
                .command(Everything.class.getName())
                .run();

        // Any agent adds the module java.instrument, of which JDK 25 complains.
        Run run = jvm.options("-XX:SharedArchiveFile=" + archive, "-Xlog:cds=off", "-Xlog:class+load:file=loaded.txt")
                .run()
                .succeeded();

        assertThat(run.stdout().lines()).containsExactly("worker", "3", "49995000");
        assertThat(Files.readString(run.directory().resolve("loaded.txt")))
                .contains("programs.Everything source: shared objects file (top)");
        assertSawEverything(run);
    }

    @Test
    void siblingsThatInheritTheAgentAndOneFileNameEachGetTheirOwn() throws Exception {
        Path source = Files.writeString(folder.resolve("A.java"), "class A {}");
        Path tools = Path.of(System.getProperty("java.home"), "bin");
        String script = "for i in 1 2 3 4 5 6 7 8; do \"$@\" & done; \"$TOOLS/javac\" \"$SOURCE\" & "
                + "\"$TOOLS/keytool\" -genkeypair -keyalg EC -dname CN=a -keystore keys -storepass abcdef & wait";

        Run run = java(Everything.class)
                .withoutAgent()
                .env(
                        "JAVA_TOOL_OPTIONS",
                        "-javaagent:" + Jvm.AGENT_JAR + "=output_path=out,time_output=off,use_pid=off")
                .env("TOOLS", tools)
                .env("SOURCE", source)
                .through("sh", "-c", script, "sh")
                .run();

        assertThat(run.files()).contains("keys");
        assertThat(folder.resolve("A.class")).exists();
        assertThat(run.files().stream().filter(file -> file.endsWith(".proto")))
                .extracting(file -> Trace.load(run.directory().resolve(file))
                        .slices("everything")
                        .size())
                .containsExactlyInAnyOrder(1, 1, 1, 1, 1, 1, 1, 1, 0, 0);
    }

    private static void assertSawEverything(Run run) throws Exception {
        assertThat(run.trace().slices()).extracting(Slice::category).contains("user", "pthread", "fork", "ompt");
        assertThat(run.messages()).noneMatch(line -> line.contains("Not recording"));
    }
}
