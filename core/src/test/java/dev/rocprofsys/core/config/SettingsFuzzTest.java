package dev.rocprofsys.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.output.PathKeys;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random text gives a value or a warning, and never an exception. {@code -Dfuzz.rounds} makes the run longer. */
class SettingsFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 2_000);
    private static final List<String> PIECES = List.of(
            ("0|1|-1|5|100|0.5|1e9|1e999|NaN|99999999999999999999|2147483647|on|off|all|none|com.acme|Db|new|java|tag"
                            + "|pid|argv|arg|env|time|true|null|value|settings|export| | |\t|\n|\r|,|,|;|:|::|=|=|-|.|*|*"
                            + "|/|/|\\|\\E|\\Q|\"|\"|'|#|$|${|$env:|%|%|{|}|[|]|(|)|+|?|~|\0|\u00E9|\u00A0|\u0660|\uFEFF")
                    .split("\\|", -1));

    private final List<Setting<?>> settings = List.copyOf(Settings.all());
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void whatASettingAcceptsItPrintsAndReadsBackTheSame() {
        for (int round = 0; round < ROUNDS; round++) {
            Setting<?> setting = anySetting();
            String typed = text(6);
            Configuration first = new Configuration(List.of(Assignment.of(setting.name(), typed, "a test")));
            Configuration second =
                    new Configuration(List.of(Assignment.of(setting.name(), first.text(setting), "a test")));

            assertThat(first.source(setting) != null || !first.warnings().isEmpty() || typed.isBlank())
                    .as("%s=%s applies or draws a warning", setting.name(), typed)
                    .isTrue();
            assertThat(second.text(setting)).as("%s=%s", setting.name(), typed).isEqualTo(first.text(setting));
        }
    }

    @Test
    void agentArgumentsGiveWarningsThatNameTheirSource() {
        for (int round = 0; round < ROUNDS; round++) {
            String arguments = text(3) + anySetting().name() + "=" + text(8);

            assertThat(new Configuration(Assignment.collect(Map.of(), new Properties(), arguments)).warnings())
                    .as(arguments)
                    .allMatch(warning -> warning.contains("the agent's arguments"));
        }
    }

    @Test
    void aMethodThatAPatternMatchesIsInAClassThatItMayMatch() {
        for (int round = 0; round < ROUNDS; round++) {
            Configuration configuration = new Configuration(List.of(Assignment.of("instrument", text(5), "a test")));

            assertThat(configuration.get(Settings.INSTRUMENT))
                    .allMatch(pattern -> !pattern.matches("com.acme.Db", "on") || pattern.mayMatchIn("com.acme.Db"));
        }
    }

    @Test
    void keysLeaveTheTextBeforeThem() {
        Configuration defaults = new Configuration(List.of());
        for (int round = 0; round < ROUNDS; round++) {
            assertThat(PathKeys.expandNow("out/" + text(8), defaults)).startsWith("out/");
        }
    }

    @Test
    void aConfigFileGivesWarningsThatNameIt() throws IOException {
        Path file = folder.resolve("fuzzed");
        for (int round = 0; round < ROUNDS; round++) {
            String name = anySetting().name();
            String text = round % 2 == 0
                    ? text(2) + name + " = " + text(8) + "\n" + text(6)
                    : "{" + text(1) + "\"" + name + "\": " + text(5) + "}" + text(1);
            Files.writeString(file, text);
            List<Assignment> given = List.of(Assignment.of("config_file", file.toString(), "a test"));

            assertThat(ConfigLayers.load(List.of(), given, Map.of("HOME", folder.toString()))
                            .warnings())
                    .as(text)
                    .allMatch(warning -> warning.contains(file.toString()));
        }
    }

    private Setting<?> anySetting() {
        return settings.get(random.nextInt(settings.size()));
    }

    private String text(int mostPieces) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(mostPieces + 1), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
        return text.toString();
    }
}
