package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Units;
import java.util.List;
import java.util.Optional;

/** The kernel says how long a container's quota stopped the program, so this cost is measured and not replayed. */
final class CpuQuota {
    private CpuQuota() {}

    static Optional<Finding> find(Run run) {
        long cost = run.cpu().throttledNanos();
        if (!Findings.matters(run, cost)) {
            return Optional.empty();
        }
        String quota = run.timeline().counters("Container CPU Quota (S)"::equals).stream()
                .map(counter -> " Its quota is " + Units.rounded(counter.last()) + " cores.")
                .findFirst()
                .orElse("");
        return Optional.of(new Finding(
                        Finding.Kind.CPU_THROTTLING,
                        "The container's CPU limit stops the program",
                        "The kernel throttled it for up to " + Units.time(cost) + "." + quota,
                        List.of(),
                        "Raise the limit. If short stalls are the trouble, run no more threads than the quota has cores.",
                        Extent.ofWhole(run.timeline()))
                .costing(cost));
    }
}
