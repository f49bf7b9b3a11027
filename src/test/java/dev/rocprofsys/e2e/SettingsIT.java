package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsIT extends EndToEnd {
    @Test
    void agentArgumentsBeatPropertiesWhichBeatTheEnvironment() throws Exception {
        Jvm jvm = java(Hello.class).set("output_path", "environment");
        assertThat(jvm.run().setting("OUTPUT_PATH")).isEqualTo("environment");

        jvm.options("-Drocprofsys.output_path=property");
        assertThat(jvm.run().setting("OUTPUT_PATH")).isEqualTo("property");

        jvm.agents(Jvm.AGENT_JAR + "=output_path=argument");
        assertThat(jvm.run().files()).isNotEmpty().allMatch(file -> file.startsWith("argument/"));
    }

    @Test
    void anAgentArgumentWithoutEqualsContinuesTheValueBefore() throws Exception {
        Run run = java(Everything.class)
                .agents(Jvm.AGENT_JAR + "=disable_categories=pthread,fork,use_pid=off")
                .run();

        assertThat(run.traceFile()).hasFileName("perfetto-trace.proto");
        assertThat(run.trace().slices())
                .extracting(Slice::category)
                .contains("host", "user", "custom", "ompt")
                .doesNotContain("pthread", "fork");
    }

    @Test
    void enableCategoriesKeepsOnlyThoseListed() throws Exception {
        Trace trace = java(Everything.class)
                .set("enable_categories", "fork,custom")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices()).extracting(Slice::category).containsOnly("fork", "custom");
    }

    @Test
    void annotationsCanBeLeftOut() throws Exception {
        Trace trace = java(Hello.class)
                .set("perfetto_annotations", "off")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slice("greet").args()).isEmpty();
    }

    @Test
    void traceOffWritesNoTrace() throws Exception {
        assertThat(java(Everything.class).set("trace", "off").run().succeeded().files())
                .noneMatch(file -> file.endsWith(".proto"));
    }

    @ParameterizedTest
    @CsvSource({
        "PERFETTO_FILL_POLICY,    discrad, discard,                 ring_buffer",
        "PERFETTO_BUFFER_SIZE_KB, lots,    262144,                  262144",
        "PERFETTO_BUFFER_SIZE_KB, -5,      64,                      262144",
        "USE_PID,                 offf,    off,                     true"
    })
    void aBadValueWarnsOnceAndTheDefaultApplies(String name, String value, String advice, String fallback)
            throws Exception {
        Run run = java(Hello.class).set(name, value).set("verbose", -1).run().succeeded();

        assertThat(run.messages()).singleElement().asString().contains(name, value, "environment");
        assertThat(run.messages().get(0).replace(value, "")).containsIgnoringCase(advice);
        assertThat(run.setting(name)).isEqualTo(fallback);
        assertThat(run.trace().slices("greet")).hasSize(1);
    }

    @Test
    void anUnknownNameWarnsWithItsSourceAndTheNearestName() throws Exception {
        Run run = java(Hello.class)
                .set("verbose", -1)
                .set("outpt_path", "one")
                .options("-Drocprofsys.use_pidd=two")
                .agents(Jvm.AGENT_JAR + "=time_outptu=three")
                .run()
                .succeeded();

        assertThat(run.messages())
                .map(message -> message.toLowerCase(Locale.ROOT))
                .satisfiesExactlyInAnyOrder(
                        message -> assertThat(message).contains("outpt_path", "one", "environment", "output_path"),
                        message -> assertThat(message)
                                .contains("use_pidd", "two", "propert")
                                .containsPattern("use_pid\\b"),
                        message -> assertThat(message).contains("time_outptu", "three", "argument", "time_output"));
    }

    @Test
    void nativeOnlySettingsWarnOnlyIfTheyAskForAMissingFeature() throws Exception {
        Run run = java(Hello.class)
                .set("verbose", -1)
                .set("use_rcclp", "off")
                .set("use_kokkosp", "on")
                .run()
                .succeeded();

        assertThat(run.messages()).singleElement().asString().contains("USE_KOKKOSP");
    }

    @Test
    void aGoodRunSaysWhereTheTraceIsAndHowToOpenIt() throws Exception {
        Run run = java(Everything.class).run().succeeded();

        assertThat(run.messages()).hasSizeBetween(1, 3);
        assertThat(run.stderr())
                .contains(run.directory().relativize(run.traceFile()).toString(), "ui.perfetto.dev")
                .endsWith("java -jar " + Jvm.AGENT_JAR + " report\n");
    }

    @Test
    void verboseOneListsTheSettingsInForce() throws Exception {
        Run run = java(Hello.class)
                .set("verbose", 1)
                .set("perfetto_fill_policy", "discard")
                .run()
                .succeeded();

        assertThat(run.stderr())
                .containsPattern("PERFETTO_FILL_POLICY.*discard")
                .containsPattern("BUFFER_SIZE_KB.*262144");
    }

    static class Threads {
        public static void main(String[] args) throws Exception {
            Everything.main(args);
            Thread.getAllStackTraces().keySet().stream()
                    .map(Thread::getName)
                    .filter(name -> !name.startsWith("ForkJoinPool") && !name.startsWith("process reaper"))
                    .sorted()
                    .forEach(System.out::println);
        }
    }

    @Test
    void disabledItChangesNoClassStartsNoThreadAndWritesNothing() throws Exception {
        Path cache = folder.resolve("cache");
        Path redefinitions = folder.resolve("redefinitions.log");

        Run run = java(Threads.class)
                .set("enabled", "OFF")
                .env("XDG_CACHE_HOME", cache)
                .options("-Xlog:redefine+class+load:file=" + redefinitions)
                .run()
                .behavedLike(java(Threads.class).withoutAgent().run());

        assertThat(run.stderr()).isEmpty();
        assertThat(run.directory()).isEmptyDirectory();
        assertThat(cache).doesNotExist();
        assertThat(redefinitions).isEmptyFile();
    }
}
