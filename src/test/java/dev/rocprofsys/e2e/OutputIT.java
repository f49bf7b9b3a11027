package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Flood;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputIT extends EndToEnd {
    @Test
    void filesAreNamedAsTheNativeToolNamesThem() throws Exception {
        Run run = java(Hello.class).run().succeeded();

        String directory = "rocprofsys-Hello-output/\\d{4}-\\d\\d-\\d\\d_\\d\\d\\.\\d\\d/";
        assertThat(run.files())
                .satisfiesExactly(
                        file -> assertThat(file).matches(directory + "metadata-" + run.pid() + "\\.json"),
                        file -> assertThat(file).matches(directory + "perfetto-trace-" + run.pid() + "\\.proto"));
    }

    @ParameterizedTest
    @CsvSource({
        "output_path,   %tag%/%args%/%arg1%%arg9%, Hello/a_b_c/a/perfetto-trace.proto",
        "output_path,   %argt%,                    Hello_a_b_c/perfetto-trace.proto",
        "output_path,   %env{COLOUR}%-$env{UNSET}x, red-x/perfetto-trace.proto",
        "output_path,   %rank%-%size%-%job%-%r,    0-1-0-0/perfetto-trace.proto",
        "output_path,   %tag_hash%,                8b1a9953c4611296a827abf8c47804d7/perfetto-trace.proto",
        "output_prefix, run1,                      out/run1-perfetto-trace.proto",
        "output_prefix, %tag%/,                    out/Hello/perfetto-trace.proto",
        "perfetto_file, mine.proto,                out/mine.proto",
        "perfetto_file, elsewhere/mine.proto,      elsewhere/mine.proto"
    })
    void settingsAndTheirKeysShapeThePath(String setting, String value, String expected) throws Exception {
        Run run = plainNames(java(Hello.class, "a", "b/c"))
                .env("COLOUR", "red")
                .set(setting, value)
                .run()
                .succeeded();

        assertThat(run.files()).contains(expected);
    }

    @Test
    void keysGiveThePidsAndTheLaunchTime() throws Exception {
        Run run = plainNames(java(Hello.class))
                .set("time_format", "year%Y")
                .set("output_path", "%pid%-%ppid%/%launch_time%")
                .run()
                .succeeded();

        String directory = run.pid() + "-" + ProcessHandle.current().pid() + "/year\\d{4}/";
        assertThat(run.files()).isNotEmpty().allMatch(file -> file.matches(directory + "[^/]+"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "SLURM_PROCID"})
    void aRankReplacesThePidAndNamesTheProcess(String variable) throws Exception {
        Run run = java(Hello.class).env(variable, 3).run().succeeded();

        assertThat(run.traceFile()).hasFileName("perfetto-trace-3.proto");
        assertThat(run.trace().tracks())
                .filteredOn(Track::isProcess)
                .extracting(Track::name)
                .containsExactly("Hello rank 3");
        assertThat(run.metadata().get("environment").toString()).contains(variable);
    }

    @Test
    void anExistingTraceIsNeverOverwritten() throws Exception {
        Path earlier = Files.writeString(folder.resolve("perfetto-trace.proto"), "earlier");
        Jvm jvm = plainNames(java(Hello.class)).set("output_path", folder);

        List<Long> pids = List.of(jvm.run().pid(), jvm.run().pid());

        assertThat(earlier).hasContent("earlier");
        assertThat(List.of("perfetto-trace-1.proto", "perfetto-trace-2.proto"))
                .map(file ->
                        Trace.load(folder.resolve(file)).slice("greet").track().pid())
                .isEqualTo(pids);
    }

    @Test
    void theMetadataDescribesTheRun() throws Exception {
        Run run = java(Hello.class).set("perfetto_fill_policy", "discard").run().succeeded();

        JsonObject metadata = run.metadata();
        assertThat(metadata.keySet()).contains("info", "settings", "environment", "output", "losses");
        assertThat(metadata.getAsJsonObject("info").get("ROCPROFSYS_VERSION").getAsString())
                .matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(run.setting("PERFETTO_FILL_POLICY")).isEqualTo("discard");
        assertThat(run.setting("PERFETTO_BUFFER_SIZE_KB")).isEqualTo("262144");
        assertThat(metadata.get("environment").toString())
                .contains("ROCPROFSYS_PERFETTO_FILL_POLICY")
                .doesNotContain("LC_ALL");
        assertThat(metadata.get("output").toString())
                .contains(run.traceFile().getFileName().toString());
    }

    @Test
    void aLossIsCountedInTheTraceTheMetadataAndTheClosingMessage() throws Exception {
        Run run = java(ApiMisuseIT.Deep.class).run().succeeded();

        String count = "(?<![\\w.-])" + run.trace().droppedEvents() + "(?![\\w-])";
        assertThat(run.trace().droppedEvents()).isPositive();
        assertThat(run.metadata().get("losses").toString()).containsPattern(count);
        assertThat(run.stderr()).containsPattern(count);
    }

    static class Announcing {
        public static void main(String[] args) throws Exception {
            System.err.println("main begins");
            Everything.main(args);
        }
    }

    @Test
    void anUnwritablePathIsReportedOnceBeforeMain() throws Exception {
        // Permissions would not stop root.
        Path blocked = Files.createFile(folder.resolve("a-file")).resolve("out");

        Run run = java(Announcing.class).set("output_path", blocked).run();

        run.behavedLike(java(Announcing.class).withoutAgent().run());
        assertThat(run.messages()).singleElement().asString().contains("a-file");
        assertThat(run.stderr()).endsWith("main begins\n");
    }

    @Test
    void aFullDiskIsReportedOnceAndLeavesWhatFitted() throws Exception {
        Run run = java(Flood.class)
                .set("verbose", -1)
                .fileSizeLimit(1 << 20)
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("done\n");
        assertThat(run.messages())
                .satisfiesExactly(
                        warning -> assertThat(warning)
                                .contains(run.traceFile().getFileName().toString()),
                        closing -> assertThat(closing).contains("Missing from the trace"));
        assertThat(Trace.loadUnfinished(run.traceFile()).slices("step").size()).isBetween(1, (int) Flood.STEPS - 1);
    }

    private static Jvm plainNames(Jvm jvm) {
        return jvm.set("output_path", "out").set("time_output", "off").set("use_pid", "off");
    }
}
