package dev.rocprofsys.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFilesTest {
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void setHome() {
        environment.put("HOME", folder.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ROCPROFSYS_OUTPUT_PATH = my out\n",
                "\uFEFF\r\n# note\r\n  output_path=my out  # why\r\n",
                "trace = on\routput-path my out\r",
                "OMNITRACE_OUTPUT_PATH\t=\t\"my out\" # why",
                "\u00A0output_path\u00A0=\u00A0my out\u00A0",
                "export ROCPROFSYS_OUTPUT_PATH='my out'",
                "$A = my\n$B = out\noutput_path = ${A} $B",
                "$env:WHO = my\n$env:WHO = your\noutput_path = \"$env:WHO${env:UNSET} out\"",
                "$env:ROCPROFSYS_OUTPUT_PATH = my out",
                "{\"output_path\": \"my out\", \"profile\": null}",
                "{\"rocprof-sys\": {\"settings\": {\"ROCPROFSYS_OUTPUT_PATH\": {\"count\": -1, \"value\": \"my out\"}}}}"
            })
    void aFileMayBeTypedInManyWays(String text) throws IOException {
        Configuration configuration = load(text);

        assertThat(configuration.get(Settings.OUTPUT_PATH)).isEqualTo("my out");
        assertThat(configuration.warnings()).isEmpty();
    }

    @Test
    void whatOnlyLooksLikeAVariableOrACommentIsKept() throws IOException {
        Configuration configuration = load("""
                instrument = com.acme.Db$Row /::get$/
                output_path = run#1/$env{USER}/%tag%
                output_prefix = '$5 # it''s'
                """);

        assertThat(configuration.text(Settings.INSTRUMENT)).isEqualTo("com.acme.Db$Row,/::get$/");
        assertThat(configuration.get(Settings.OUTPUT_PATH)).isEqualTo("run#1/$env{USER}/%tag%");
        assertThat(configuration.get(Settings.OUTPUT_PREFIX)).isEqualTo("$5 # it's");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            output_path = "out        | the closing " is missing
            output_path = "a" b       | text follows the closing "
            output_path = $DIR        | $DIR is not defined
            output_path = $HOME/out   | the environment's is $env:HOME
            = out                     | expected NAME = value
            $1 = out                  | no name for a variable
            sampling_freq = fast      | expected a number
            profle = on               | the nearest is ROCPROFSYS_PROFILE
            use_kokkosp = on          | does not have that feature
            config_file = absent.cfg  | there is no such file
            config_file = a.cfg       | the includes form a cycle
            """)
    void aMistakeNamesItsLineAndCostsNoOther(String line, String advice) throws IOException {
        Configuration configuration = load("verbose = 2\n" + line + "\nuse_pid = off\n");

        assertThat(configuration.warnings()).singleElement().asString().contains("a.cfg:2", advice);
        assertThat(configuration.get(Settings.VERBOSE)).isEqualTo(2);
        assertThat(configuration.get(Settings.USE_PID)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"trace\": off}",
                "\"trace\": true,}",
                "\"trace\": {}}",
                "\"trace\": [[]]}",
                "\"a\": 1} {",
                "\"a\":"
            })
    void brokenJsonNamesItsLineAndIsLeftOutWhole(String end) throws IOException {
        Configuration configuration = load("{\n\"verbose\": 2,\n" + end);

        assertThat(configuration.faults()).singleElement().asString().contains("a.cfg:3");
        assertThat(configuration.get(Settings.VERBOSE)).isZero();
    }

    @Test
    void laterLinesBeatIncludesAndTheEnvironmentBeatsBoth() throws IOException {
        Files.createDirectory(folder.resolve("sub"));
        write("sub/b.json", "{\"config_file\": \"c.cfg\", \"max_width\": 30, \"max_depth\": 3}");
        write("sub/c.cfg", "$SHARED = 7\nverbose = 1");
        environment.put("ROCPROFSYS_MAX_WIDTH", "50");
        Configuration configuration = load("verbose = 5\nconfig_file = sub/b.json\nmax_depth = $SHARED");

        assertThat(configuration.source(Settings.VERBOSE)).endsWith("sub/c.cfg:2");
        assertThat(configuration.get(Settings.MAX_DEPTH)).isEqualTo(7);
        assertThat(configuration.get(Settings.MAX_WIDTH)).isEqualTo(50);
    }

    @Test
    void theHomeFolderCountsUnlessAFileIsNamedOrAllAreSuppressed() throws IOException {
        write(".rocprof-sys.cfg", "verbose = 2");
        write(".rocprofiler-systems.json", "{\"verbose\": 1, \"max_depth\": 3}");
        assertThat(load().get(Settings.VERBOSE)).isEqualTo(2);
        assertThat(load().get(Settings.MAX_DEPTH)).isEqualTo(3);

        assertThat(load("trace = on").get(Settings.VERBOSE)).isZero();
        environment.put("ROCPROFSYS_SUPPRESS_CONFIG", "on");
        assertThat(load("verbose = 3").get(Settings.VERBOSE)).isZero();
    }

    @Test
    void theNativeToolsOldNamesAndEmptyListsWork() throws IOException {
        Configuration configuration = load("""
                ROCPROFSYS_CONFIG_FILE     =
                ROCPROFSYS_SUPPRESS_CONFIG = true
                ROCPROFSYS_TRACE           = true
                ROCPROFSYS_USE_PERFETTO    = false
                ROCPROFSYS_USE_TIMEMORY    = true
                ROCPROFSYS_USE_ROCM_SMI    = false
                ROCPROFSYS_OUTPUT_FILE     = old.proto
                ROCPROFSYS_SAMPLING_TIDS   =
                ROCPROFSYS_SAMPLING_CPUS   =
                """);

        assertThat(List.of(Settings.TRACE, Settings.PROFILE, Settings.USE_AMD_SMI))
                .map(configuration::get)
                .containsExactly(true, true, false);
        assertThat(List.of(Settings.PERFETTO_FILE, Settings.SAMPLING_TIDS, Settings.SAMPLING_CPUS))
                .map(configuration::get)
                .containsExactly("old.proto", "all", "none");
        assertThat(configuration.warnings()).isEmpty();
    }

    @Test
    void metadataReplaysOnlyWhatItsRunChose() throws IOException {
        Configuration configuration = load("""
                {"rocprofiler-systems": {"metadata": {"info": {"PID": 1}, "settings": {
                  "ROCPROFSYS_USE_SAMPLING": {"initial": false, "value": false, "updated": false},
                  "ROCPROFSYS_MAX_DEPTH": {"initial": 65535, "value": 3, "updated": false},
                  "ROCPROFSYS_CONFIG_FILE": {"initial": "", "value": "gone.cfg", "updated": true},
                  "ROCPROFSYS_OUTPUT_PATH": {"initial": "", "value": "token=***", "updated": true},
                  "command_line": ["java"]}}}}
                """);

        assertThat(configuration.get(Settings.USE_SAMPLING)).isTrue();
        assertThat(configuration.get(Settings.MAX_DEPTH)).isEqualTo(3);
        assertThat(configuration.warnings()).singleElement().asString().contains("a.cfg:5", "OUTPUT_PATH was masked");
    }

    @Test
    void whatWouldNeverEndIsRefused() throws IOException {
        assertThat(load("#".repeat(ConfigFiles.MAX_BYTES)).faults()).isEmpty();
        assertThat(load("#".repeat(ConfigFiles.MAX_BYTES + 1)).faults())
                .singleElement()
                .asString()
                .endsWith("it is over 1 MB");
        assertThat(load("$A = x\n" + "$A = ${A}${A}\n".repeat(40)).faults())
                .first()
                .asString()
                .endsWith("over 1 MB");
        for (int i = 0; i < 40; i++) {
            write(i + ".cfg", ("config_file = " + (i + 1) + ".cfg\n").repeat(2));
        }
        write("40.cfg", "");
        assertThat(load("config_file = 0.cfg").faults())
                .singleElement()
                .asString()
                .contains("at most 64");
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() throws IOException {
        Files.writeString(folder.resolve(".rocprof-sys.cfg"), "verbose = 1", StandardCharsets.UTF_16);

        assertThat(load().faults()).singleElement().asString().endsWith("not UTF-8 text");
    }

    @Test
    void anyQuotedValueReadsBackAndNoTextThrows() throws IOException {
        Random random = new Random(1);
        String alphabet = "ab $#'\"\\={}[]:,\u00E9";
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(12), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
            String value = text.toString().strip();

            assertThat(load("output_path = " + TextConfig.quote(value)).get(Settings.OUTPUT_PATH))
                    .isEqualTo(value);
            assertThat(load(value).warnings()).allMatch(warning -> warning.contains("a.cfg:1"));
        }
    }

    private Configuration load(String text) throws IOException {
        environment.put("ROCPROFSYS_CONFIG_FILE", write("a.cfg", text).toString());
        return load();
    }

    private Configuration load() {
        return ConfigLayers.load(List.of(), Assignment.collect(environment, new Properties(), null), environment);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
