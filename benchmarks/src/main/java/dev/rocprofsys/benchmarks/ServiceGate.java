package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import java.io.IOException;
import java.util.List;

/** How often {@code diff --fail-above 10} fails on a service that is unchanged, and on one with a slower endpoint. */
final class ServiceGate implements Measurement {
    private static final int PAIRS = Integer.getInteger("rounds", 20);
    private static final int MICROS = 10_000;

    @Override
    public String name() {
        return "gate";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        int falseAlarms = 0;
        int caught = 0;
        String before = record(lab, MICROS);
        for (int pair = 0; pair < PAIRS; pair++) {
            String slower = record(lab, MICROS * 5 / 4);
            String same = record(lab, MICROS);
            Run regression = ServedLoad.command(lab, "diff", before, slower, "--fail-above", "10");
            caught += !regression.succeeded() && regression.console().contains("allows: GET /orders") ? 1 : 0;
            falseAlarms += ServedLoad.command(lab, "diff", before, same, "--fail-above", "10")
                            .succeeded()
                    ? 0
                    : 1;
            before = same;
        }
        return List.of(
                Row.of("Failures on equal runs", falseAlarms + " of " + PAIRS)
                        .withTarget("at most 1 in 20", 20 * falseAlarms <= PAIRS),
                Row.of("Failures with one of two endpoints 25% slower", caught + " of " + PAIRS)
                        .withTarget("at least 19 in 20", 20 * caught >= 19 * PAIRS));
    }

    private static String record(Lab lab, int micros) throws IOException, InterruptedException {
        return ServedLoad.of(lab, micros, 4, 1, "/orders", "/stock").trace().toString();
    }
}
