package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.operation.Breakdown;
import dev.rocprofsys.analysis.operation.Expense;
import dev.rocprofsys.analysis.operation.Instances;
import dev.rocprofsys.analysis.operation.Operation;
import dev.rocprofsys.analysis.operation.Operations;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The findings of a trace that has requests. */
public final class ServiceFindings {
    public static final String NONE_FOUND =
            "No findings: no lock, resource, queue or run of calls takes a quarter of a costly request's time.";

    /** An operation with less of all the requests' time is not worth a finding. */
    private static final double LEAST_SHARE = 0.05;
    /** The first requests of a JVM mostly load classes. */
    private static final int FEWEST_REQUESTS = 3;

    private ServiceFindings() {}

    /** Those about requests, the costliest in all first. Then come those about the run, unless that only waited for load. */
    public static List<Finding> of(Run run, Operations operations, boolean isService) {
        List<Finding> ofRun = isService ? faultsOfAnyProgram(run) : Findings.of(run);
        if (ofRun.stream().anyMatch(finding -> finding.kind() == Finding.Kind.DEADLOCK)) {
            return ofRun;
        }
        List<Instances> requests = operations.of(Operation.Kind.REQUEST);
        double all = requests.stream()
                .mapToDouble(each -> each.latencies().totalNanos())
                .sum();
        double least = isService
                ? LEAST_SHARE * all
                : Math.max(LEAST_SHARE * all, run.timeline().recorded() / 2.0);
        List<Instances> costly = requests.stream()
                .filter(each -> each.latencies().count() >= FEWEST_REQUESTS
                        && each.latencies().totalNanos() >= least)
                .toList();
        Tally<Instances> busy = new Tally<>();
        for (Instances each : costly) {
            Breakdown time = operations.breakdownOf(each);
            busy.add(
                    each,
                    (time.mean() - time.mean(Expense.SERVERS_QUEUE))
                            * each.latencies().count());
        }
        Map<Finding, Double> gains = new LinkedHashMap<>();
        for (Instances each : costly) {
            new SlowRequests(
                            run,
                            each,
                            operations.breakdownOf(each),
                            busy.ranked().get(0) == each)
                    .findings(isService)
                    .forEach(finding -> gains.put(
                            finding,
                            finding.costNs() * (double) each.latencies().count()));
        }
        Stream<Finding> ofRequests = gains.keySet().stream()
                .sorted(Comparator.comparing((Finding finding) -> finding.kind() != Finding.Kind.BLOCKED_EVENT_LOOP)
                        .thenComparingDouble(finding -> -gains.getOrDefault(finding, 0.0)));
        Stream<Finding> others = ofRun.stream()
                .filter(finding -> gains.keySet().stream().noneMatch(known -> known.kind() == finding.kind()));
        return Stream.concat(ofRequests, others).toList();
    }

    private static List<Finding> faultsOfAnyProgram(Run run) {
        List<Finding> deadlocks = Deadlocks.find(run);
        return deadlocks.isEmpty() ? CpuQuota.find(run).stream().toList() : deadlocks;
    }
}
