package dev.rocprofsys.analysis.operation;

import java.util.List;

/**
 * The figures of all requests, tests or slices of one name.
 *
 * @param errors the requests with a status of 500 or more
 * @param time where the time of an average one goes, the largest part first
 * @param tail what the slowest hundredth spend more on than the median; the shares are of the whole difference
 */
public record Operation(
        String name,
        Kind kind,
        long count,
        double perSecond,
        long p50Ns,
        long p99Ns,
        long totalNs,
        long errors,
        List<Part> time,
        List<Part> tail) {
    public enum Kind {
        REQUEST,
        TEST,
        FIXTURE,
        /** The slices that {@code --region} has named. */
        REGION
    }

    public record Part(Expense.Kind kind, String name, long ns, double share) {}
}
