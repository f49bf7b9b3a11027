package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.output.DiffSummary;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    private Diff diff() throws IOException {
        return Diff.of(first.write(folder.resolve("a"), 2), second.write(folder.resolve("b"), 2), share -> {});
    }
}
