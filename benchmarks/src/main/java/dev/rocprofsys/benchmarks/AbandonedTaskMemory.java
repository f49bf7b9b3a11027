package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.programs.AbandonedTasks;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Whether tasks that never run leave anything behind. */
final class AbandonedTaskMemory implements Measurement {
    /** A leak of one byte for each abandoned task would be four times this. */
    private static final double FLAT_MEGABYTES = 1;

    /** An agent that ignored the tasks would be flat too. Even the throttle lets more than this through. */
    private static final long MIN_TRACE_BYTES = 100_000;

    @Override
    public String name() {
        return "abandoned";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Run run = lab.run(
                AbandonedTasks.class, "-Xmx64m", "-XX:+ExitOnOutOfMemoryError", lab.recorder(Lab.NO_SIZE_LIMIT));
        List<Double> heap = run.numbersAfter("heap_mb=");
        String series = heap.stream().map(Row::number).collect(Collectors.joining(", ", "", " MB"));
        boolean flat = run.succeeded() && Collections.max(heap) - heap.get(0) < FLAT_MEGABYTES;
        return List.of(
                Row.of("Live heap after each 2 million tasks", run.succeeded() ? series : "exit code " + run.exitCode())
                        .withTarget(
                                "flat in 64 MB, recorded", flat && run.output().traceBytes() > MIN_TRACE_BYTES),
                Row.of("Trace", Row.number(run.output().traceMegabytes()) + " MB"),
                Row.of("Dropped", Row.number((double) run.output().droppedEvents()) + " events"));
    }
}
