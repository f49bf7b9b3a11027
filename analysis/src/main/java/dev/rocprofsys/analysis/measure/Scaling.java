package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.graph.Steps;
import dev.rocprofsys.analysis.replay.Change;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The wall time that a replay gives on that many cores, for the program as it is written. */
public record Scaling(int cores, long wallNs) {
    private static final int MOST_CORES = 64;
    /** A parallel region that keeps this share of its threads busy is taken to split further for more. */
    private static final double FULL = 0.85;

    /** For the run's own cores, and the powers of two. */
    public static List<Scaling> of(Run run) {
        int own = run.cpu().cores();
        int most = Math.max(MOST_CORES, 4 * Math.min(own, Short.MAX_VALUE));
        BitSet splitting = new BitSet();
        Steps steps = run.steps();
        run.steps(step -> {
                    Region region = run.regions().around(steps.slice(step));
                    return region != null
                            && region.isInCommonPool()
                            && run.activity().busy(steps.from(step), steps.to(step)) >= FULL * own;
                })
                .forEach(splitting::set);
        // The common pool has a thread for each core, wherever the program runs.
        return IntStream.concat(IntStream.of(own), IntStream.iterate(1, cores -> cores <= most, cores -> 2 * cores))
                .distinct()
                .sorted()
                .mapToObj(cores -> new Scaling(cores, (long) run.estimator()
                        .wallOn(
                                cores,
                                Change.sharing(step -> splitting.get(step) ? Math.max(1, cores / (double) own) : 1))))
                .toList();
    }
}
