package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.numbers.Tally;
import java.util.Comparator;
import java.util.List;

/**
 * One kind of request in two traces.
 *
 * @param beforeNs with {@code afterNs}, the median latency
 * @param significant whether the medians differ by more than chance and jitter explain
 * @param tailSignificant the same for the 99th percentiles, which must also differ by a factor of two
 * @param why the parts of an average request's time that changed most
 */
public record OperationChange(
        String name,
        long beforeNs,
        long afterNs,
        long beforeCount,
        long afterCount,
        boolean significant,
        long beforeP99Ns,
        long afterP99Ns,
        boolean tailSignificant,
        double beforePerSecond,
        double afterPerSecond,
        long beforeErrors,
        long afterErrors,
        List<Reason> why) {
    private static final int STANDARD_ERRORS = 3;
    private static final int FEWEST_FOR_A_MEDIAN = 5;
    private static final int FEWEST_FOR_A_TAIL = 1000;
    // The scheduler and the compiler move a latency by this much from run to run.
    private static final long JITTER_NANOS = 500_000;
    private static final long JITTER_OF_TAIL_NANOS = 50_000_000;
    private static final double LEAST_SHARE = 0.02;
    private static final int MAX_REASONS = 3;

    /** An operation's figures, with the histogram that tells how sure they are. */
    public record Measured(Operation figures, Latencies latencies) {
        public static Measured absent(String name) {
            return new Measured(
                    new Operation(name, Operation.Kind.REQUEST, 0, 0, 0, 0, 0, 0, List.of(), List.of()),
                    new Latencies());
        }
    }

    public record Reason(String name, long growthNs) {}

    public static OperationChange of(Measured before, Measured after) {
        Operation a = before.figures;
        Operation b = after.figures;
        long fewest = Math.min(a.count(), b.count());
        boolean significant = fewest >= FEWEST_FOR_A_MEDIAN
                && differ(before, after, 0.5, Math.max(JITTER_NANOS, (long) (LEAST_SHARE * a.p50Ns())));
        boolean tailSignificant = fewest >= FEWEST_FOR_A_TAIL
                && differ(before, after, 0.99, Math.max(JITTER_OF_TAIL_NANOS, Math.min(a.p99Ns(), b.p99Ns())));
        return new OperationChange(
                a.name(),
                a.p50Ns(),
                b.p50Ns(),
                a.count(),
                b.count(),
                significant,
                a.p99Ns(),
                b.p99Ns(),
                tailSignificant,
                a.perSecond(),
                b.perSecond(),
                a.errors(),
                b.errors(),
                significant || tailSignificant ? reasons(a.time(), b.time()) : List.of());
    }

    /** Whether both runs have enough of these requests for a change to show. */
    public boolean canBeJudged() {
        return Math.min(beforeCount, afterCount) >= FEWEST_FOR_A_MEDIAN;
    }

    private static boolean differ(Measured before, Measured after, double quantile, long least) {
        long difference = Math.abs(after.latencies.quantile(quantile) - before.latencies.quantile(quantile));
        double error = Math.hypot(before.latencies.errorOf(quantile), after.latencies.errorOf(quantile));
        return difference >= Math.max((double) least, STANDARD_ERRORS * error);
    }

    private static List<Reason> reasons(List<Operation.Part> before, List<Operation.Part> after) {
        if (before.isEmpty() || after.isEmpty()) {
            return List.of();
        }
        Tally<String> growth = new Tally<>();
        before.forEach(part -> growth.add(lastingName(part), -part.ns()));
        after.forEach(part -> growth.add(lastingName(part), part.ns()));
        return growth.keys().stream()
                .map(name -> new Reason(name, growth.get(name)))
                .filter(reason -> 10 * Math.abs(reason.growthNs) > Math.abs(growth.total()))
                .sorted(Comparator.comparingLong(reason -> -Math.abs(reason.growthNs)))
                .limit(MAX_REASONS)
                .toList();
    }

    /** A peer that the kernel gave a port has another one in each run. */
    private static String lastingName(Operation.Part part) {
        return part.kind() == Expense.Kind.CALL ? part.name().replaceFirst(":[3-6]\\d{4}\\b", "") : part.name();
    }
}
