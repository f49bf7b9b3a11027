package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.measure.Rank;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.replay.Change;
import dev.rocprofsys.analysis.timeline.Role;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** MPI ranks wait for one. The change gives each rank the mean of their work. */
final class UnevenRanks {
    private UnevenRanks() {}

    static Stream<Suspect> suspects(Run run) {
        List<Rank> ranks = Rank.all(run.timeline());
        if (ranks.size() < 2) {
            return Stream.empty();
        }
        Steps steps = run.steps();
        Rank slowest = Collections.max(ranks, Comparator.comparingLong(Rank::workNs));
        long mean = (long) ranks.stream().mapToLong(Rank::workNs).average().orElse(0);
        Map<String, Double> byName = new HashMap<>();
        ranks.forEach(rank -> byName.put(rank.name(), Math.min(1, mean / (double) Math.max(1, rank.workNs()))));
        double[] shares = run.timeline().tracks().stream()
                .mapToDouble(track -> byName.getOrDefault(Rank.nameOf(track), 1.0))
                .toArray();
        IntToDoubleFunction share = step -> run.slices().is(steps.slice(step), Role.MPI_CALL)
                ? 1
                : shares[steps.track(step).index()];
        IntPredicate ofSlowest = step -> Rank.nameOf(steps.track(step)).equals(slowest.name());
        return Stream.of(new Suspect(
                Change.scalingCpu(share).and(Change.scaling(State.BLOCKED, share)),
                () -> new Finding(
                        Finding.Kind.UNEVEN_RANKS,
                        "The other ranks wait for " + Words.quoted(slowest.name()),
                        "It worked for " + Units.time(slowest.workNs()) + " outside MPI, where the mean of "
                                + ranks.size() + " ranks is " + Units.time(mean) + ".",
                        run.places().of(run.conduct(run.steps(ofSlowest)).mainStacks()),
                        "Move work from that rank to the others.",
                        Extent.of(steps, run.steps(ofSlowest)))));
    }
}
