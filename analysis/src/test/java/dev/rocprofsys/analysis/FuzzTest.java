package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.output.DiffSummary;
import dev.rocprofsys.analysis.output.Json;
import dev.rocprofsys.analysis.output.Summary;
import dev.rocprofsys.analysis.page.ReportPage;
import dev.rocprofsys.analysis.path.CriticalPath;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever a file holds, it gives a report whose figures are possible, or is refused. For a longer run set
 * {@code -Dfuzz.rounds}, and to damage a real trace, {@code -Dfuzz.trace}.
 */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200);
    private static final int ROUNDS_PER_PAGE = 20;
    private static final long[] EXTREMES = {0, 1, -1, Long.MAX_VALUE, Long.MIN_VALUE, (1L << 61) - 1, 1L << 60, 1L << 31
    };
    private static final List<String> SLICES = List.of(
            "user:load",
            "host:app",
            "pthread:Thread.run",
            "pthread:VirtualThread.run",
            "pthread:Thread.start",
            "pthread:Future.get",
            "pthread:ReentrantLock.lock",
            "task:task Job",
            "ompt:parallel A.run",
            "ompt:task A.run",
            "fork:process git",
            "jvm:GC G1",
            "mpi:MPI_Barrier",
            "mpi:MPI_Recv",
            "opencl:clFinish",
            "rocm_kernel_dispatch:gemm",
            "spark:stage 1",
            "spark:task 1");
    private static final List<String> LEAVES = List.of(
            "a.Job.call:3",
            Sketched.SLEEP,
            Sketched.PARK,
            "ObjectMonitor::enter",
            "java.io.FileInputStream.read",
            "java.util.concurrent.FutureTask.run");
    private static final List<WaitKind> KINDS = List.of(WaitKind.values());
    private static final List<String> COUNTERS = List.of(
            "CPU User Time (S)",
            "Container Throttled Time (S)",
            "task Job (throttled)",
            "task A.run (throttled)",
            "GPU GFX Busy [0] (S)");

    @TempDir
    Path folder;

    @Test
    void slicesAndArrowsThatMakeNoSense() {
        check(random -> nonsense(random).toByteArray());
    }

    @Test
    void extremeNumbers() {
        check(random -> {
            TraceFile.Builder file = nonsense(random).toBuilder();
            for (int i = random.nextInt(20); i >= 0; i--) {
                TracePacket.Builder packet = file.getPacketBuilder(random.nextInt(file.getPacketCount()));
                long extreme = EXTREMES[random.nextInt(EXTREMES.length)];
                if (random.nextBoolean()) {
                    packet.setTimestamp(extreme);
                } else if (packet.hasStackSample()) {
                    packet.getStackSampleBuilder().setPrimaryWeight(extreme);
                } else if (packet.hasTrackEvent()) {
                    packet.getTrackEventBuilder()
                            .setCounterValue(extreme)
                            .getDebugAnnotationsBuilderList()
                            .forEach(argument -> argument.setIntValue(extreme));
                }
            }
            return file.build().toByteArray();
        });
    }

    @Test
    void damagedBytes() throws IOException {
        String real = System.getProperty("fuzz.trace");
        byte[] original = real == null ? nonsense(new Random(1)).toByteArray() : Files.readAllBytes(Path.of(real));
        check(random -> {
            byte[] bytes = original.clone();
            for (int i = random.nextInt(4); i >= 0; i--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
        });
    }

    private void check(Function<Random, byte[]> traces) {
        Assertions.assertTimeoutPreemptively(Duration.ofSeconds(60L + ROUNDS), () -> {
            new Sketch().write(folder, Sketched.CORES);
            for (int seed = 0; seed < ROUNDS; seed++) {
                Path file = Files.write(folder.resolve("perfetto-trace-1.proto"), traces.apply(new Random(seed)));
                try {
                    check(file, seed % ROUNDS_PER_PAGE == 0);
                } catch (IOException refused) {
                    assertThat(refused).hasMessageMatching(".* (is not a Perfetto trace|has no track events .*)");
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError("seed " + seed, e);
                }
            }
        });
    }

    private static void check(Path file, boolean withPage) throws IOException {
        Analysis analysis = Analysis.of(file, share -> {});
        Report report = analysis.report();

        assertThat(report.criticalPath().stream()
                        .mapToLong(CriticalPath.Entry::ns)
                        .sum())
                .isEqualTo(report.wallNs());
        assertThat(report.unexplainedNs()).isBetween(0L, report.wallNs());
        assertThat(report.serialShare()).isBetween(0.0, 1.0);
        report.parallelRegions()
                .forEach(region -> assertThat(region.efficiency()).isBetween(0.0, 1.0));
        report.pools().forEach(pool -> assertThat(pool.utilisation()).isBetween(0.0, 1.0));
        report.findings()
                .forEach(finding ->
                        assertThat(finding.costNs()).as(finding.title()).isBetween(0L, report.wallNs()));
        report.scaling().forEach(point -> assertThat(point.wallNs()).isNotNegative());
        assertThat(Summary.of(report).lines()).hasSizeLessThanOrEqualTo(Summary.HEIGHT);
        assertThat(Json.of(report)).startsWith("{");
        if (withPage) {
            analysis.regionNames().forEach(analysis::focusOn);
            assertThat(ReportPage.of(analysis, analysis.report()).html()).isNotEmpty();
            assertThat(DiffSummary.of(Diff.of(file, file, share -> {}))).contains("Wall time");
        }
    }

    /** Times are coarse, so that many are equal. */
    private static TraceFile nonsense(Random random) {
        Sketch sketch = new Sketch();
        Row main = sketch.program("app", 0, 1000);
        List<Row> rows = List.of(
                main, main.thread("a"), main.thread("b"), main.track("c"), sketch.program("app rank 1", 50, 900));
        List<Span> spans = new ArrayList<>(List.of(main.whole(), rows.get(4).whole()));
        for (int i = random.nextInt(60); i >= 0; i--) {
            Row row = pick(random, rows);
            int from = 50 * random.nextInt(20);
            int to = from + 50 * random.nextInt(10);
            String[] slice = pick(random, SLICES).split(":", 2);
            switch (random.nextInt(14)) {
                case 0 ->
                    row.sample(
                            pick(random, List.of("cpu", "wall", "alloc", "lock")),
                            from,
                            to,
                            "a.Main.main",
                            pick(random, LEAVES));
                case 1 ->
                    row.counter(pick(random, COUNTERS), "", from, random.nextInt(50_000), to, random.nextInt(50_000));
                case 2 -> spans.add(row.instant("task", pick(random, List.of("wake", "takeOver", "fork")), from));
                case 3, 4 ->
                    spans.add(pick(random, rows).submit("pool", random.nextInt(from + 1), row, "Job", from, to));
                case 6 ->
                    spans.add(row.waitAt(
                                    pick(random, KINDS),
                                    "Queue.take",
                                    from,
                                    to,
                                    random.nextBoolean() ? pick(random, spans) : null,
                                    "a.Main.main",
                                    "a.Job.call:3")
                            .with("owner_tid", pick(random, rows).tid())
                            .with(pick(random, List.of("timedOut", "unfinished", "lasting", "pinned")), 1));
                case 7 ->
                    row.summedWaits(pick(random, KINDS), "Queue.put", from, to, random.nextInt(300), "a.Job.call:3")
                            .with("waker_tid", pick(random, rows).tid());
                case 8 ->
                    row.clocks(from, random.nextInt(1000))
                            .with(
                                    pick(random, List.of("runnable_ns", "idle_ns", "select_ns")),
                                    random.nextInt(1 << 29));
                case 5 -> spans.add(row.await("Future.get", from, to, pick(random, spans)));
                default ->
                    spans.add(row.slice(slice[0], slice[1], from, to)
                            .with("parallelism", 3)
                            .with("cpu_ns", 1 << 28));
            }
            pick(random, spans).after(pick(random, spans));
        }
        if (random.nextInt(5) == 0) {
            main.instant("rocprofsys", "data loss", random.nextInt(2) * 500).with("size_limit", 5);
        }
        return sketch.build();
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
