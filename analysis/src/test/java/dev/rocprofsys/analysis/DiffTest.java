package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.output.DiffSummary;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    private final Sketch first = new Sketch();
    private final Sketch second = new Sketch();
    private final Row before = first.program("app", 0, 2000);
    private final Row after = second.program("app", 0, 2000);

    @TempDir
    Path folder;

    @Test
    void regionsTasksAndMethodsAreCompared() throws IOException {
        before.region("load", 0, 400);
        after.region("load", 0, 1600);
        before.compute(0, 400, "a.Loader.read");
        after.compute(0, 1600, "a.Loader.read");
        before.submit("pool", 500, before.thread("worker"), "Job", 500, 1300);
        after.submit("pool", 1700, after.thread("worker"), "Job", 1700, 1900);

        assertThat(DiffSummary.of(diff()).lines().map(line -> line.strip().replaceAll(" +", " ")))
                .contains(
                        "load 400 ms 1.60 s +1.20 s +300.0%",
                        "task Job 800 ms 200 ms -600 ms -75.0%", "a.Loader.read 400 ms 1.60 s +1.20 s +300.0%");
    }

    @Test
    void onlyGrowthAboveTheLimitFails() throws IOException {
        before.region("load", 0, 400);
        after.region("load", 0, 480);

        assertThat(diff().slowerByMoreThan(19)).map(Diff.Change::name).containsExactly("load");
        assertThat(diff().slowerByMoreThan(20)).isEmpty();
    }

    @Test
    void noiseAndNewNamesDoNotFail() throws IOException {
        before.region("blink", 0, 1);
        after.region("blink", 0, 9);
        after.region("fresh", 100, 900);
        before.compute(0, 500, "a.Loader.read");
        after.compute(0, 600, "a.Loader.read");

        assertThat(diff().slowerByMoreThan(0)).isEmpty();
        assertThat(diff().methods()).singleElement().matches(change -> !change.significant());
        assertThat(DiffSummary.of(diff()))
                .containsPattern("fresh +- +800 ms .* new")
                .doesNotContain("blink");
    }

    @Test
    void aRegionInsideItselfCountsOnce() throws IOException {
        before.region("walk", 0, 400);
        after.region("walk", 0, 400);
        after.region("walk", 100, 300);

        assertThat(diff().regions()).containsExactly(new Diff.Change("walk", 400_000_000, 400_000_000, 1, 2, false));
    }

    @ParameterizedTest
    @CsvSource({
        "size_limit, 1, true",
        "memory_budget, 1, true",
        "nesting_depth, 1, false",
        "nesting_depth, 50, true",
        "arrows, 999, false"
    })
    void lossesThatChangeTheTotalsCannotBeJudged(String cause, int events, boolean tooPartial) throws IOException {
        for (int i = 0; i < 200; i++) {
            after.region("step", i, i + 0.5);
        }
        after.instant("rocprofsys", "data loss", 1000).with(cause, events);

        assertThat(diff().tooPartial()).hasSize(tooPartial ? 1 : 0);
    }

    @Test
    void aFeatureThatOnlyTheLaterRunLostCannotBeJudged() throws IOException {
        after.instant("rocprofsys", "data loss", 1000).with("disabled_features", "tasks");
        assertThat(diff().tooPartial()).containsExactly("After: Not recorded: tasks.");

        before.instant("rocprofsys", "data loss", 1000).with("disabled_features", "tasks");
        assertThat(diff().tooPartial()).isEmpty();
    }

    @Test
    void aTraceThatIsCutAnywhereCannotBeJudged() throws IOException {
        before.region("load", 0, 400);
        Path whole = first.write(folder, 2);
        byte[] bytes = Files.readAllBytes(whole);

        for (int length = 0; length < bytes.length; length++) {
            Path cut = Files.write(folder.resolve("cut.proto"), Arrays.copyOf(bytes, length));
            try {
                assertThat(Diff.of(whole, cut, share -> {}).tooPartial()).isNotEmpty();
            } catch (IOException refused) {
                assertThat(refused).hasMessageEndingWith("is not a Perfetto trace");
            }
        }
    }

    @Test
    void aBatchJobThatARequestStartedIsJudgedByItsTime() throws IOException {
        serve(before, 10);
        serve(after, 10);
        before.region("job", 200, 1400);
        after.region("job", 200, 2000);
        before.compute(200, 1400, "a.Job.run");
        after.compute(200, 2000, "a.Job.run");

        assertThat(diff().slowerByMoreThan(20)).map(Diff.Change::name).containsExactly("job");
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0, true", "20, 1, 0, false", "20, 10, 0, true", "20, 0, 2, false", "20, 0, 20, true"})
    void requestsMustBeEnoughAndSucceedAsOften(int count, int errors, int unanswered, boolean tooPartial)
            throws IOException {
        before.sleep(0, 2000, "a.Server.main");
        after.sleep(0, 2000, "a.Server.main");
        count(before, count, 0, 0);
        count(after, count, errors, unanswered);

        assertThat(diff().service()).isTrue();
        assertThat(diff().tooPartial()).hasSize(tooPartial ? 1 : 0);
    }

    private static void serve(Row main, int requests) {
        main.sleep(0, 200, "a.Server.main");
        Row row = main.track("Requests");
        for (int i = 0; i < requests; i++) {
            row.slice("http", "GET /", 10 * i, 10 * i + 1);
        }
    }

    private static void count(Row main, int requests, int errors, int unanswered) {
        main.fact("ended", true)
                .fact("requests_begun", requests + unanswered)
                .fact(
                        "requests",
                        "{'GET /': {errors: %d, first_bucket: 300, buckets: '%d'}}".formatted(errors, requests));
    }

    private Diff diff() throws IOException {
        return Diff.of(first.write(folder.resolve("a"), 2), second.write(folder.resolve("b"), 2), share -> {});
    }
}
