package dev.rocprofsys.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the manual to the registry. {@code -Dupdate.docs} rewrites the table. */
class SettingsPageTest {
    private static final Path PAGE = Path.of("../docs/settings.md");
    private static final String HEADER = "| Setting | Default | Meaning |\n|---|---|---|\n";

    @Test
    void theTableIsThatOfTheRegistry() throws IOException {
        String page = Files.readString(PAGE);
        String table = Settings.all().stream().map(SettingsPageTest::row).collect(Collectors.joining("", HEADER, ""));
        String expected = page.replaceFirst(Pattern.quote(HEADER) + "(\\|.*\\n)*", Matcher.quoteReplacement(table));
        if (System.getProperty("update.docs") != null) {
            Files.writeString(PAGE, expected);
        }

        assertThat(Files.readString(PAGE)).contains(HEADER).isEqualTo(expected);
    }

    @Test
    void noSettingIsBothImplementedAndIgnored() {
        assertThat(ForeignSettings.names()).doesNotContainAnyElementsOf(Settings.names());
    }

    private static <T> String row(Setting<T> setting) {
        String value = setting.type().format(setting.defaultValue());
        String shown = setting.equals(Settings.BUFFER_MEMORY_MB)
                ? "64, or an eighth of the heap if less"
                : value.isEmpty() ? "" : "`" + value + "`";
        return "| `" + setting.name() + "` | " + shown + " | "
                + setting.description().replace("*", "\\*") + " |\n";
    }
}
