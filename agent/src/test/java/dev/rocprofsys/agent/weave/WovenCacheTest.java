package dev.rocprofsys.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class WovenCacheTest {
    private static final String TYPE = "java/lang/Thread";
    private static final byte[] ORIGINAL = {1, 2, 3};
    private static final byte[] WOVEN = {4, 5, 6, 7};

    private Path folder;
    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path home) {
        folder = home.resolve("cache/rocprof-sys");
        file = folder.resolve("woven-test");
    }

    @Test
    void theNextRunFindsAClassByItsNameAndBytes() {
        save();
        WovenCache next = new WovenCache(file);

        assertThat(next.get(TYPE, ORIGINAL)).isEqualTo(WOVEN);
        assertThat(next.get(TYPE, new byte[] {1, 2, 4})).isNull();
        assertThat(next.get("java/lang/Process", ORIGINAL)).isNull();
        assertThat(next.classNames()).isNull();
    }

    @Test
    void theFolderIsTheOwnersAloneAndKeepsNoDraft() throws IOException {
        save();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
        assertThat(folder.toFile().list()).containsExactly("woven-test");
    }

    @Test
    void damageAnywhereIsAMissThatTheNextSaveRepairs() throws IOException {
        save();
        byte[] good = Files.readAllBytes(file);
        for (int i = 0; i < good.length; i++) {
            Files.write(file, Arrays.copyOf(good, i));
            assertThat(load()).as("cut at %d", i).isNull();

            byte[] flipped = good.clone();
            flipped[i] ^= 1;
            Files.write(file, flipped);
            assertThat(load()).as("flipped at %d", i).isNull();
        }

        save();
        assertThat(load()).isEqualTo(WOVEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwxrwx---", "rwx---rwx"})
    void aFolderThatOthersCanWriteIsNeitherReadNorWritten(String permissions) throws IOException {
        save();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));
        assertThat(load()).isNull();

        Files.delete(file);
        save();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void withoutAFolderItStillServesThisRun() throws IOException {
        Files.createFile(folder.getParent());

        assertThat(save().get(TYPE, ORIGINAL)).isEqualTo(WOVEN);
        assertThat(load()).isNull();
    }

    @Test
    void savingDeletesOnlyOurOwnOldFiles() throws IOException {
        save();
        FileTime lastYear = FileTime.from(Instant.now().minus(Duration.ofDays(365)));
        Files.setLastModifiedTime(Files.createFile(folder.resolve("woven-old")), lastYear);
        Files.setLastModifiedTime(Files.createFile(folder.resolve("notes")), lastYear);
        Files.createFile(folder.resolve("woven-recent"));
        save();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("woven-test", "woven-recent", "notes");
    }

    @Test
    void aReaderNeverSeesHalfOfASave() {
        save();
        CompletableFuture<Void> saving =
                CompletableFuture.runAsync(() -> IntStream.range(0, 200).forEach(i -> save()));
        do {
            assertThat(load()).isEqualTo(WOVEN);
        } while (!saving.isDone());
        saving.join();
    }

    private WovenCache save() {
        WovenCache cache = new WovenCache(file);
        cache.put(TYPE, ORIGINAL, WOVEN);
        cache.save();
        return cache;
    }

    private byte[] load() {
        return new WovenCache(file).get(TYPE, ORIGINAL);
    }
}
