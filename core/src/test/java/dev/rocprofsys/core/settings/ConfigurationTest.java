package dev.rocprofsys.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    private final Map<String, String> environment = new HashMap<>();
    private final Properties properties = new Properties();

    @Test
    void otherVariablesAndPropertiesAreNotOurs() {
        environment.put("VERBOSE", "3");
        properties.setProperty("verbose", "3");
        Configuration configuration = configure(null);

        assertThat(configuration.get(Settings.VERBOSE)).isZero();
        assertThat(configuration.source(Settings.VERBOSE)).isNull();
        assertThat(configuration.warnings()).isEmpty();
    }

    @Test
    void argumentsBeatPropertiesWhichBeatTheEnvironment() {
        environment.put("ROCPROFSYS_VERBOSE", "1");
        assertThat(configure(null).get(Settings.VERBOSE)).isEqualTo(1);
        properties.setProperty("rocprofsys.verbose", "2");
        assertThat(configure("trace=on").get(Settings.VERBOSE)).isEqualTo(2);
        assertThat(configure("verbose=3").get(Settings.VERBOSE)).isEqualTo(3);
        assertThat(configure("verbose=3,verbose=4").get(Settings.VERBOSE)).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "use_pid=off",
                "USE_PID=OFF",
                "use-pid=false",
                "use.pid=No",
                "ROCPROFSYS_USE_PID=0",
                "rocprofsys.use_pid=f",
                " use_pid = n ",
                ",use_pid=off,",
                "trace=on, use_pid=off"
            })
    void argumentsMayBeTypedInManyWays(String arguments) {
        Configuration configuration = configure(arguments);

        assertThat(configuration.get(Settings.USE_PID)).isFalse();
        assertThat(configuration.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "ON", "True", "yes", "y", "t", "1", "2"})
    void theNativeToolsWordsForOnAreAccepted(String word) {
        Configuration configuration = configure("trace=off,trace=" + word);

        assertThat(configuration.get(Settings.TRACE)).isTrue();
        assertThat(configuration.warnings()).isEmpty();
    }

    @Test
    void aPieceWithoutAnEqualsSignContinuesTheValue() {
        Configuration configuration =
                configure("disable_categories=ompt,fork;host user,output_path=a,b,output_prefix=n=1");

        assertThat(configuration.get(Settings.DISABLE_CATEGORIES)).containsExactly("ompt", "fork", "host", "user");
        assertThat(configuration.get(Settings.OUTPUT_PATH)).isEqualTo("a,b");
        assertThat(configuration.get(Settings.OUTPUT_PREFIX)).isEqualTo("n=1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRACE                   | fales      | nearest choice is false
            TRACE                   | ''         | expected ON or OFF
            VERBOSE                 | loud       | expected a whole number
            VERBOSE                 | 1.5        | expected a whole number
            BUFFER_MEMORY_MB        | 0          | nearest choice is 1
            BUFFER_MEMORY_MB        | 64m        | expected a whole number
            PERFETTO_BUFFER_SIZE_KB | 99999999999999999999 | expected a whole number
            PERFETTO_FILL_POLICY    | ringbuffer | nearest choice is ring_buffer
            """)
    void aBadValueGivesOneWarningAndTheDefault(String name, String value, String advice) {
        environment.put("ROCPROFSYS_" + name, value);
        Configuration configuration = configure(null);

        Setting<?> setting = Settings.named(name);
        assertThat(configuration.get(setting)).isEqualTo(setting.defaultValue());
        assertThat(configuration.warnings())
                .singleElement()
                .asString()
                .contains("ROCPROFSYS_" + name + "=" + value, "the environment", advice);
    }

    @Test
    void aBadValueAlsoOverridesALowerSource() {
        environment.put("ROCPROFSYS_VERBOSE", "1");
        Configuration configuration = configure("verbose=loud");

        assertThat(configuration.get(Settings.VERBOSE)).isZero();
        assertThat(configuration.warnings()).singleElement().asString().contains("the agent's arguments", "Using 0");
    }

    @ParameterizedTest
    @CsvSource({"enable, ENABLED", "outputpath, OUTPUT_PATH", "verbos, VERBOSE", "sampling_frq, SAMPLING_FREQ"})
    void anUnknownNameIsAnsweredWithTheNearest(String typed, String nearest) {
        properties.setProperty("rocprofsys." + typed, "7");

        assertThat(configure(null).warnings())
                .singleElement()
                .asString()
                .contains(typed.toUpperCase(Locale.ROOT) + "=7", "a system property")
                .endsWith("ROCPROFSYS_" + nearest);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=", "=on", "help", "?"})
    void argumentsThatAreNoSettingGiveOneWarning(String arguments) {
        assertThat(configure(arguments).warnings()).singleElement().asString().startsWith("Unknown setting");
    }

    @ParameterizedTest
    @CsvSource({
        "use_kokkosp=on, 1",
        "use_kokkosp=off, 0",
        "rocm_spm_events=SQ_WAVES, 1",
        "rocm_spm_events=, 0",
        "use_ucx=on, 1",
        "trace_legacy=false, 0",
        "sampling_ainics=none, 0",
        "rocm_group_by_queue=true, 0",
        "perfetto_backend=system, 1",
        "perfetto_backend=inprocess, 0",
        "thread_pool_size=4, 0"
    })
    void aNativeSettingWarnsOnlyIfItAsksForWhatWeLack(String argument, int warnings) {
        assertThat(configure(argument).warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.startsWith("Ignoring"));
    }

    @Test
    void anUnknownWordInAListLeavesTheOthers() {
        Configuration configuration =
                configure("rocm_domains=HIP_RUNTIME_API,scratch_memory,kernel_dispach,memory_copy");

        assertThat(configuration.get(Settings.ROCM_DOMAINS)).containsExactly("hip_runtime_api", "memory_copy");
        assertThat(configuration.warnings()).hasSize(2);
        assertThat(configuration.warnings().get(0))
                .startsWith("Ignoring scratch_memory")
                .endsWith("that feature");
        assertThat(configuration.warnings().get(1))
                .startsWith("Ignoring kernel_dispach")
                .endsWith("kernel_dispatch");
    }

    @Test
    void aListOfOnlyUnknownWordsLeavesTheDefault() {
        assertThat(configure("amd_smi_metrics=bussy").get(Settings.AMD_SMI_METRICS))
                .contains("busy", "power");
    }

    @Test
    void theDeviceOfACounterIsNoNewArgument() {
        assertThat(configure("rocm_events=A:device=0,B:device=1,trace=on").get(Settings.ROCM_EVENTS))
                .containsExactly("A:device=0", "B:device=1");
    }

    @ParameterizedTest
    @CsvSource({"info, 2", "DEBUG, 1", "warn, -1", "off, -1"})
    void aLogLevelOtherThanInfoReplacesVerbose(String level, long verbosity) {
        assertThat(configure("verbose=2,log_level=" + level).verbosity()).isEqualTo(verbosity);
    }

    @Test
    void aCategoryIsATypoOnlyIfItIsCloseToOneOfOurs() {
        assertThat(configure("enable_categories=database,io,USER").warnings()).isEmpty();
        assertThat(configure("enable_categories=pthreads").warnings())
                .singleElement()
                .asString()
                .endsWith("the nearest is pthread");
    }

    @Test
    void everyDefaultCanBeTypedBack() {
        Configuration defaults = configure(null);
        Settings.all().forEach(setting -> environment.put(setting.variable(), defaults.text(setting)));
        Configuration typed = configure(null);

        assertThat(typed.warnings()).isEmpty();
        assertThat(Settings.all())
                .allSatisfy(setting -> assertThat(typed.get(setting)).isEqualTo(setting.defaultValue()));
    }

    private Configuration configure(String agentArguments) {
        return new Configuration(Assignment.collect(environment, properties, agentArguments));
    }
}
