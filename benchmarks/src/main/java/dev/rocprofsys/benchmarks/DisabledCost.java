package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Fork;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.micro.Regions;
import java.util.List;

/** What opening and closing a region adds to an empty loop while nothing is recorded. */
final class DisabledCost implements Measurement {

    @Override
    public String name() {
        return "disabled";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Fork> absent = rounds.add(() -> lab.fork(Regions.class, "againstNothing"));
        List<Fork> disabled = rounds.add(() -> lab.fork(Regions.class, "againstNothing", lab.agent("enabled=off")));
        List<Fork> stopped = rounds.add(() -> lab.fork(Regions.class, "stoppedAgainstNothing", lab.recorder()));
        rounds.run();
        return List.of(
                added("Added by a region, no agent", absent),
                added("Added by a region, `ENABLED=OFF`", disabled),
                added("Added by a region, after `stopTrace`", stopped));
    }

    private static Row added(String what, List<Fork> forks) {
        Samples nanos = Samples.of(forks, fork -> fork.nanos() - fork.floorNanos());
        return Row.of(what, nanos, "ns").withTarget("at most 1 ns", nanos.median() <= 1);
    }
}
