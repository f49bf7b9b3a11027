package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.AttachedTo;
import java.util.List;

/** Whether a program is as fast after {@code attach} has left as it was before. */
final class AttachRecovery implements Measurement {
    @Override
    public String name() {
        return "attach";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> runs =
                rounds.add(() -> lab.run(AttachedTo.class, "-Djar=" + lab.agentJar(), "-Doutput=" + lab.outputFolder())
                        .orThrow());
        rounds.run();

        Samples percent = Samples.of(runs, run -> 100 * run.numberAfter("after=") / run.numberAfter("before="));
        return List.of(Row.of("Throughput afterwards", percent, "% of before")
                .withTarget("at least 99%", percent.median() >= 99));
    }
}
