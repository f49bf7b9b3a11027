package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.ManyVirtualThreads;
import java.util.List;

/** Whether a million short virtual threads fit in a small heap. */
final class VirtualThreadMemory implements Measurement {
    private static final String HEAP = "-Xmx160m";
    private static final String STRICT = "-XX:+ExitOnOutOfMemoryError";

    @Override
    public String name() {
        return "virtual";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        if (Runtime.version().feature() < 21) {
            return List.of(Row.of("A million virtual threads", "skipped: needs JDK 21"));
        }
        Rounds rounds = new Rounds(2);
        List<Run> plain =
                rounds.add(() -> lab.run(ManyVirtualThreads.class, HEAP, STRICT).orThrow());
        List<Run> traced =
                rounds.add(() -> lab.run(ManyVirtualThreads.class, HEAP, STRICT, lab.recorder(Lab.NO_SIZE_LIMIT)));
        rounds.run();

        Samples floor = Samples.of(plain, Run::wallMillis);
        Samples wall = Samples.of(traced, Run::wallMillis);
        return List.of(
                Row.of("Floor: no agent", floor, "ms"),
                Row.of("A million virtual threads", wall, "ms")
                        .withRatio(wall.over(floor), "floor")
                        .withTarget("finish in 160 MB", traced.stream().allMatch(Run::succeeded)),
                Row.of("Trace", Samples.of(traced, run -> run.output().traceMegabytes()), "MB"),
                Row.of("Dropped", Samples.of(traced, run -> run.output().droppedEvents()), "events"));
    }
}
