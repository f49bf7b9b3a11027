package dev.rocprofsys.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.config.ConfigLayers;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvailTest {
    private static final String AWKWARD = "=a|b, \"c\" # $d 'e' <f>";

    @TempDir
    Path folder;

    @BeforeEach
    void giveSettings() {
        System.setProperty("rocprofsys.suppress_config", "on");
        System.setProperty("rocprofsys.output_prefix", AWKWARD);
    }

    @AfterEach
    void takeThemBack() {
        System.clearProperty("rocprofsys.suppress_config");
        System.clearProperty("rocprofsys.output_prefix");
    }

    @Test
    void everySettingIsListedAndFiltersNarrowTheList() {
        assertThat(lines("avail", "-b").stream().skip(1))
                .containsExactlyElementsOf(
                        Settings.all().stream().map(Setting::variable).toList());
        assertThat(lines("avail", "-b", "--alphabetical", "-i", "-r", "_trace_de", "_trace$"))
                .containsExactly("Setting", "ROCPROFSYS_TRACE", "ROCPROFSYS_TRACE_DELAY");
        assertThat(lines("avail", "-c", "-C", "-b")).contains("pthread", "wall_clock");
    }

    @Test
    void aValueStaysTextInEveryForm() {
        assertThat(lines("avail", "-bv", "--csv", "-r", "OUTPUT_PREFIX"))
                .containsExactly("Setting,Value", "ROCPROFSYS_OUTPUT_PREFIX,\"'=a|b, \"\"c\"\" # $d 'e' <f>\"");
        assertThat(lines("avail", "-bv", "-M", "-r", "OUTPUT_PREFIX"))
                .containsExactly(
                        "| Setting | Value |",
                        "|---|---|",
                        "| ROCPROFSYS_OUTPUT_PREFIX | =a\\|b, \"c\" # \\$d 'e' \\<f\\> |");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my.cfg", "my.json"})
    void aGeneratedFileGivesTheSameSettings(String name) {
        String file = folder.resolve(name).toString();
        lines("avail", "-G", file);

        Configuration loaded = ConfigLayers.load(List.of(new Assignment("CONFIG_FILE", file, "the test")));

        assertThat(loaded.warnings()).isEmpty();
        assertThat(loaded.get(Settings.OUTPUT_PREFIX)).isEqualTo(AWKWARD);
        assertThat(loaded.get(Settings.SAMPLING_FREQ)).isEqualTo(300);
        assertThat(loaded.source(Settings.SAMPLING_FREQ)).startsWith(file);
    }

    @Test
    void aFileIsOverwrittenOnlyByForce() throws IOException {
        Path file = Files.writeString(folder.resolve("my.cfg"), "mine");

        Invocation refused = Invocation.of("avail", "-G", file.toString());

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.messages()).containsExactly(file + " exists; --force overwrites it");
        assertThat(file).hasContent("mine");
        lines("avail", "--force", "-G", file.toString());
        assertThat(file).content().contains("ROCPROFSYS_TRACE = ");
    }

    private static List<String> lines(String... words) {
        Invocation avail = Invocation.of(words);
        assertThat(avail.status()).as("%s", avail.messages()).isZero();
        return avail.stdout().lines().toList();
    }
}
