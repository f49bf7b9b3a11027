package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Role;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Host and GPU take turns. The change lets the host go on without waiting for the device. */
final class IdleGpus {
    private IdleGpus() {}

    static Stream<Suspect> suspects(Run run) {
        IntPredicate inCall = step -> run.slices().is(run.steps().slice(step), Role.GPU_CALL);
        return Gpu.all(run.timeline()).stream()
                .filter(gpu -> Findings.matters(run, Math.min(gpu.idleNs(), gpu.busyNs())))
                .map(gpu -> new Suspect(
                        Change.scaling(State.WAITING, step -> inCall.test(step) ? 0 : 1),
                        () -> new Finding(
                                Finding.Kind.IDLE_GPU,
                                "The GPU waits for the host",
                                "It was busy for " + Units.time(gpu.busyNs()) + ", and idle for "
                                        + Units.time(gpu.idleNs())
                                        + " in " + Units.count(gpu.gaps(), "gap") + " of up to "
                                        + Units.time(gpu.longestGapNs()) + ".",
                                List.of(gpu.mainKernel()),
                                "Prepare and enqueue the next commands before waiting for the last.",
                                Extent.of(run.steps(), run.steps(inCall)))));
    }
}
