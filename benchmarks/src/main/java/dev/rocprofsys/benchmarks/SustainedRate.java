package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.SteadyRegions;
import java.util.List;

/** Whether the drain keeps up with five million regions a second. */
final class SustainedRate implements Measurement {
    /** A paced program can only be late, if only by its last batch. */
    private static final double ON_TIME = 0.99;

    @Override
    public String name() {
        return "sustained";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> runs = rounds.add(() ->
                lab.run(SteadyRegions.class, lab.recorder(Lab.NO_SIZE_LIMIT)).orThrow());
        rounds.run();

        Samples millions = Samples.of(runs, run -> SteadyRegions.REGIONS / run.numberAfter("seconds=") / 1e6);
        Samples dropped = Samples.of(runs, run -> run.output().droppedEvents());
        Samples bytes = Samples.of(
                runs,
                run -> (double) run.output().traceBytes()
                        / (SteadyRegions.REGIONS - run.output().droppedEvents()));
        return List.of(
                Row.of("Regions a second", millions, "million")
                        .withTarget("5 million", millions.median() * 1e6 >= ON_TIME * SteadyRegions.PER_SECOND),
                Row.of("Dropped", dropped, "events").withTarget("none in any run", dropped.max() == 0),
                Row.of("One region on disk", bytes, "B")
                        .withTarget("at most 30 B", bytes.min() >= 1 && bytes.median() <= 30));
    }
}
