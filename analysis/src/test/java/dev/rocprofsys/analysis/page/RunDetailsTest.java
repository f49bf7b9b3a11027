package dev.rocprofsys.analysis.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.Diff;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.timeline.WaitSite;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunDetailsTest {
    private static final long MILLISECOND = 1_000_000;

    @Test
    void totalsStayTrueAtEveryLevelOfDetail(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Sketch sketch = new Sketch();
        Row main = sketch.program("app", 0, 3000);
        long work = 0;
        for (int i = 0; i < 300; i++) {
            int from = 1 + random.nextInt(2000);
            int length = 10 * (1 + random.nextInt(20));
            Row worker = main.thread("worker-" + i).sample("cpu", from, from + length, "a.Main.run", "a.Job.m" + i);
            main.submit("pool " + i % 50, 0.5, worker, "Job" + i, from, from + length);
            work += length * MILLISECOND;
        }
        Run run = Analysis.of(sketch.write(folder, 4), share -> {}).run();

        for (Detail detail = Detail.FULL; detail.shrink() <= 1 << 20; detail = new Detail(16 * detail.shrink())) {
            OperationIndex none = new OperationIndex(run.slices(), List.of());
            RunDetails.Parts parts = RunDetails.Parts.of(run.graph(), run.route(), none, detail);
            RunDetails details = RunDetails.of(parts, run.route(), true, List.of(), detail);

            assertThat(details.groups().stream()
                            .mapToInt(ThreadLanes.Group::threads)
                            .sum())
                    .isEqualTo(301);
            assertThat(details.groups()).hasSizeLessThanOrEqualTo(32);
            assertThat(sum(details.tasks().runs())).isEqualTo(300);
            assertThat(sum(details.tasks().amounts().amount())).isCloseTo(work, withinPercentage(0.1));
            assertThat(sum(details.samples().get(0).amounts().amount())).isCloseTo(work, withinPercentage(0.1));
            assertThat(sum(details.path().amount())).isCloseTo(3000 * MILLISECOND, withinPercentage(0.1));
            assertThat(sum(details.time().amount())).isCloseTo(work + 3000 * MILLISECOND, withinPercentage(0.1));
        }
    }

    @Test
    void namesThatDoNotCompressStillFitBothPages(@TempDir Path folder) throws IOException {
        Random random = new Random(3);
        Sketch sketch = new Sketch();
        Row main = sketch.program("app", 0, 50_000);
        for (int i = 0; i < 5000; i++) {
            // Each name is 1,800 bytes of noise.
            String name = random.ints(600, 0x4E00, 0x9FFF)
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString();
            main.sample("cpu", 10.0 * i, 10.0 * i + 10, "a.Main.run", "a.Job.m" + name);
        }
        Path trace = sketch.write(folder, 4);
        Analysis analysis = Analysis.of(trace, share -> {});

        for (String html : List.of(
                ReportPage.of(analysis, analysis.report()).html(), DiffPage.of(Diff.of(trace, trace, share -> {})))) {
            assertThat(html.getBytes(StandardCharsets.UTF_8).length).isBetween(1_500_000, 5_000_000);
        }
    }

    @Test
    void aWaitThatNeverEndedKeepsItsCause() {
        WaitSite monitor = new WaitSite(WaitKind.MONITOR, "synchronized", "Account@1", null, false);

        assertThat(Cause.of(State.UNEXPLAINED, monitor)).isEqualTo(Cause.LOCK);
        assertThat(Cause.of(State.UNEXPLAINED, null)).isEqualTo(Cause.UNEXPLAINED);
    }

    @Test
    void theStepsOfASpanCoverItOnce() {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            long wall = 500 + (random.nextLong() >>> (4 + random.nextInt(60)));
            Grid grid = new Grid(random.nextInt(1000), wall, 1 + random.nextInt(500));
            long from = random.nextBoolean()
                    ? grid.startOf(random.nextInt(grid.steps()))
                    : grid.start() + random.nextLong(wall);
            long to = random.nextLong(from, grid.start() + wall) + 1;
            long[] reached = {from};

            grid.split(from, to, (step, partFrom, partTo) -> {
                assertThat(partFrom).isEqualTo(reached[0]).isGreaterThanOrEqualTo(grid.startOf(step));
                reached[0] = partTo;
            });
            assertThat(reached[0]).isEqualTo(to);
        }
    }

    private static long sum(List<Long> column) {
        return column.stream().mapToLong(Long::longValue).sum();
    }
}
