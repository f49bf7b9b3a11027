package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache of woven JDK classes only saves time: no state of it may change a run. */
class CacheIT extends EndToEnd {
    @Test
    void aSecondRunUsesTheOwnersCacheInPlaceOfByteBuddy() throws Exception {
        assertThat(classesLoadedByACompleteRun()).contains("net.bytebuddy.");
        assertThat(classesLoadedByACompleteRun()).doesNotContain("net.bytebuddy.");
        assertThat(Files.getPosixFilePermissions(cache())).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"emptied", "cut", "flipped"})
    void aCorruptCacheIsRebuilt(String damage) throws Exception {
        classesLoadedByACompleteRun();
        try (Stream<Path> all = Files.walk(cache())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Files.write(file, damaged(Files.readAllBytes(file), damage));
            }
        }

        assertThat(classesLoadedByACompleteRun()).contains("net.bytebuddy.");
        assertThat(classesLoadedByACompleteRun()).doesNotContain("net.bytebuddy.");
    }

    @Test
    void anUnwritableCacheIsDoneWithout() throws Exception {
        // Permissions would not stop root.
        Files.createFile(cache());

        assertThat(classesLoadedByACompleteRun()).contains("net.bytebuddy.");
    }

    @Test
    void aClassThatWasLoadedBeforeTheAgentInOneRunMayLoadLaterInTheNext() throws Exception {
        classesLoadedByACompleteRun();

        // Unlike a class path, this launch leaves the stream classes unloaded, and both keytool and ByteBuddy need
        // them.
        Run run = java().env("XDG_CACHE_HOME", folder)
                .command("-m", "java.base/sun.security.tools.keytool.Main", "-list", "-help")
                .run();

        assertThat(run.exitCode()).as(run.stderr()).isZero();
        assertThat(run.stderr()).doesNotContain("Not recording");
    }

    /** Comes before ours, and changes a class as it loads. */
    public static class OtherAgent implements ClassFileTransformer {
        public static void premain(String unused, Instrumentation instrumentation) {
            instrumentation.addTransformer(new OtherAgent());
        }

        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
            return "java/util/concurrent/CyclicBarrier".equals(name)
                    ? new String(bytes, ISO_8859_1)
                            .replace("Barrier.java", "Barrier.JAVA")
                            .getBytes(ISO_8859_1)
                    : null;
        }
    }

    static class Meeting {
        public static void main(String[] args) throws Exception {
            CyclicBarrier barrier = new CyclicBarrier(2);
            while (Thread.getAllStackTraces().keySet().stream()
                    .anyMatch(thread -> thread.getName().equals("rocprof-sys weaving"))) {
                Thread.sleep(10);
            }
            new Thread(new FutureTask<>(() -> {
                        while (barrier.getNumberWaiting() == 0) {
                            Thread.onSpinWait();
                        }
                        return barrier.await();
                    }))
                    .start();
            barrier.await();
        }
    }

    @Test
    void aClassThatAnotherAgentChangesIsWovenLateOnlyOnce() throws Exception {
        Path other = agentJar(OtherAgent.class);
        Jvm jvm = java(Meeting.class).env("XDG_CACHE_HOME", folder).set("verbose", -1);

        jvm.run().succeeded();
        Run first = jvm.agents(other, Jvm.AGENT_JAR).run().succeeded();
        Run second = jvm.run().succeeded();

        assertThat(first.stderr()).contains("Not recording the first", "CyclicBarrier");
        assertThat(second.stderr()).isEmpty();
        for (Run run : List.of(first, second)) {
            assertThat(run.trace().slices("CyclicBarrier.await")).hasSize(1);
        }
    }

    private Path cache() {
        return folder.resolve("rocprof-sys");
    }

    /** Requires a silent run in which every probe works, and gives the JVM's log of class loading. */
    private String classesLoadedByACompleteRun() throws Exception {
        Run run = java(Everything.class)
                .env("XDG_CACHE_HOME", folder)
                .set("verbose", -1)
                .options("-Xlog:class+load:file=classes.log")
                .run()
                .succeeded();
        assertThat(run.stderr()).isEmpty();
        assertThat(run.trace().slices().names()).contains("Thread.run", "process sh", "parallel Everything.main");
        return Files.readString(run.directory().resolve("classes.log"));
    }

    private static byte[] damaged(byte[] bytes, String damage) {
        if (damage.equals("flipped")) {
            bytes[bytes.length / 2] ^= 1;
            return bytes;
        }
        return Arrays.copyOf(bytes, damage.equals("cut") ? bytes.length / 2 : 0);
    }
}
