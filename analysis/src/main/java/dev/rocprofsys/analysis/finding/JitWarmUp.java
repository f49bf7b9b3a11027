package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** The optimising compiler takes the cores of a short run. The change removes its CPU time. */
final class JitWarmUp {
    /** A longer run gets the compiler's time back through faster code. */
    private static final long SHORT_RUN_NANOS = 20_000_000_000L;
    /** The agent's own code keeps the compiler a little busy, which says nothing of the program. */
    private static final double LEAST_SHARE_OF_CORES = 0.25;

    private JitWarmUp() {}

    static Stream<Suspect> suspects(Run run) {
        Steps steps = run.steps();
        BitSet compiling = new BitSet();
        run.timeline().tracks().stream()
                .filter(Hotspot::isOptimisingCompiler)
                .flatMapToInt(run.graph()::stepsOf)
                .forEach(compiling::set);
        long nanos = compiling.stream()
                .mapToLong(step -> steps.nanos(step, State.RUNNING))
                .sum();
        long wall = run.timeline().wall();
        double share = nanos / (double) Math.max(1, wall) / run.cpu().cores();
        if (wall > SHORT_RUN_NANOS || share < LEAST_SHARE_OF_CORES) {
            return Stream.empty();
        }
        return Stream.of(new Suspect(
                Change.scalingCpu(step -> compiling.get(step) ? 0 : 1),
                () -> new Finding(
                        Finding.Kind.JIT_WARM_UP,
                        "The JIT compiler takes the cores of this short run",
                        "C2 compiled for " + Units.time(nanos) + ", which is " + Units.percent(share)
                                + " of the time of " + Units.count(run.cpu().cores(), "core")
                                + ", while the program's threads wanted them.",
                        List.of(),
                        "Run with -XX:TieredStopAtLevel=1, and measure: the gain leaves out that the code is then slower.",
                        Extent.of(steps, compiling.stream()))));
    }
}
