package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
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
