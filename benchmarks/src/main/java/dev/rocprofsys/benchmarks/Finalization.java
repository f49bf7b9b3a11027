package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.RegionBurst;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The time from the end of {@code main} to the exit, by the agent's own clock and from outside. */
final class Finalization implements Measurement {
    private static final String FEW = "-Dregions=1000";
    private static final String MANY = "-Dregions=30000000";
    private static final String VERBOSE = "verbose=1";

    @Override
    public String name() {
        return "finalization";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> plain = rounds.add(() -> burst(lab, FEW));
        List<Run> small = rounds.add(() -> burst(lab, FEW, lab.agent(VERBOSE)));
        List<Run> limited = rounds.add(() -> burst(lab, MANY, lab.agent(VERBOSE)));
        List<Run> large = rounds.add(() -> burst(lab, MANY, lab.agent(VERBOSE, Lab.NO_SIZE_LIMIT)));
        rounds.run();

        Samples floor = exitMillis(plain);
        return Stream.of(
                        List.of(Row.of("Floor: the exit with no agent", floor, "ms")),
                        rows("Small trace", small, floor),
                        rows("Past the size limit", limited, floor),
                        rows("No size limit", large, floor))
                .flatMap(List::stream)
                .toList();
    }

    private static Run burst(Lab lab, String... options) throws IOException, InterruptedException {
        return lab.run(RegionBurst.class, options).orThrow();
    }

    private static List<Row> rows(String what, List<Run> runs, Samples floor) {
        String size = Row.number(
                Samples.of(runs, run -> run.output().traceMegabytes()).median());
        return List.of(
                judged(
                        what + " (" + size + " MB), as reported",
                        Samples.of(runs, run -> run.numberAfter("Finalized in "))),
                judged(what + ", from outside, over the floor", exitMillis(runs).minus(floor)));
    }

    private static Row judged(String what, Samples millis) {
        return Row.of(what, millis, "ms").withTarget("at most 200 ms", millis.median() <= 200);
    }

    private static Samples exitMillis(List<Run> runs) {
        return Samples.of(runs, run -> run.exitEpochMillis() - run.numberAfter("returned_epoch_ms="));
    }
}
