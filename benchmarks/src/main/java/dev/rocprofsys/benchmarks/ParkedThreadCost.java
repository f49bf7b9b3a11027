package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.ParkedThreads;
import java.util.List;

/** What 5,000 threads cost that do nothing but wait. */
final class ParkedThreadCost implements Measurement {
    @Override
    public String name() {
        return "parked";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(2);
        List<Run> plain = rounds.add(() -> lab.run(ParkedThreads.class).orThrow());
        List<Run> traced =
                rounds.add(() -> lab.run(ParkedThreads.class, lab.agent()).orThrow());
        rounds.run();

        Samples memory =
                Samples.of(traced, ParkedThreadCost::megabytes).minus(Samples.of(plain, ParkedThreadCost::megabytes));
        Samples cpu = Samples.of(traced, run -> run.numberAfter("percent="))
                .minus(Samples.of(plain, run -> run.numberAfter("percent=")));
        Samples size = Samples.of(traced, run -> run.output().traceMegabytes());
        return List.of(
                Row.of("Added memory", memory, "MB").withTarget("at most 100 MB", memory.median() <= 100),
                Row.of("Added CPU time", cpu, "% of a core").withTarget("at most 1%", cpu.median() <= 1),
                Row.of("Trace", size, "MB").withTarget("at most 10 MB", size.min() > 0 && size.max() <= 10));
    }

    private static double megabytes(Run run) {
        return run.numberAfter("kB=") / 1000;
    }
}
