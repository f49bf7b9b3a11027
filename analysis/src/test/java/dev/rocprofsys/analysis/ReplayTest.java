package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.replay.Estimator;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random programs of phases, each with serial work and then a pool's tasks that compute and sleep. */
class ReplayTest {
    @TempDir
    Path folder;

    private double cpu;
    private double wall;
    /** With a thread and a core for each task. */
    private double span;

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReplayKeepsTheLawsOfWorkAndSpan(int seed) throws IOException {
        Run run = Analysis.of(program(new Random(seed)).write(folder, 64), share -> {})
                .run();
        Estimator estimator = run.estimator();
        Change unlimited = Change.unlimiting(run.graph().pools().get(0));

        assertThat(estimator.wallOn(64, Change.NONE) / 1e6).isCloseTo(wall, withinPercentage(1));
        assertThat(estimator.wallOn(64, unlimited) / 1e6).isCloseTo(span, withinPercentage(1));
        for (int cores = 1; cores <= 4; cores++) {
            assertThat(estimator.wallOn(cores, Change.NONE) / 1e6)
                    .isBetween(0.99 * Math.max(cpu / cores, span), 1.01 * (cpu / cores + wall));
        }
        assertThat(estimator.wallOn(1, Change.scaling(State.BLOCKED, step -> 0)) / 1e6)
                .isCloseTo(cpu, withinPercentage(1));
        assertThat(estimator.gain(Change.NONE)).isZero();
    }

    /** Main waits only for the task that ends last, as it does when the others are done by then. */
    private Sketch program(Random random) {
        record Task(int worker, double submitted, double from, double to, double sleep) {}
        int threads = 1 + random.nextInt(5);
        List<List<Task>> phases = new ArrayList<>();
        for (int phase = random.nextInt(4); phase >= 0; phase--) {
            double serial = 5 + random.nextInt(50);
            double start = wall + serial;
            double[] free = new double[threads];
            Arrays.fill(free, start + 0.1);
            List<Task> tasks = new ArrayList<>();
            double longest = 0;
            for (int i = 0, count = threads + 1 + random.nextInt(20); i < count; i++) {
                int worker = IntStream.range(0, threads)
                        .boxed()
                        .min(Comparator.comparingDouble(w -> free[w]))
                        .orElseThrow();
                double work = 2 + 30 * random.nextDouble();
                double sleep = random.nextBoolean() ? 2 + 30 * random.nextDouble() : 0;
                tasks.add(new Task(worker, start + i * 0.001, free[worker], free[worker] + work + sleep, sleep));
                free[worker] += work + sleep + 0.001;
                cpu += work;
                longest = Math.max(longest, work + sleep);
            }
            phases.add(tasks);
            cpu += serial;
            span += serial + longest;
            wall = Arrays.stream(free).max().orElseThrow();
        }
        Sketch sketch = new Sketch();
        Row main = sketch.program("app", 0, wall + 0.01);
        List<Row> workers =
                IntStream.range(0, threads).mapToObj(i -> main.thread("w" + i)).toList();
        for (List<Task> tasks : phases) {
            Task last = Collections.max(tasks, Comparator.comparingDouble(Task::to));
            for (Task task : tasks) {
                Span slice = main.submit("pool", task.submitted, workers.get(task.worker), "Job", task.from, task.to);
                if (task.sleep > 0) {
                    workers.get(task.worker)
                            .waitAt(
                                    WaitKind.SOCKET_READ,
                                    "socket read",
                                    task.from + 1,
                                    task.from + 1 + task.sleep,
                                    null,
                                    "a.Job.call");
                }
                if (task.equals(last)) {
                    main.waitAt(
                            WaitKind.FUTURE, "Future.get", tasks.get(0).from, task.to + 0.001, slice, "a.Main.main");
                }
            }
        }
        return sketch;
    }
}
