package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The report's percentiles against those of {@code wrk}, with fewer connections than threads and with more. */
final class RequestLatencies implements Measurement {
    @Override
    public String name() {
        return "requests";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        List<Row> rows = new ArrayList<>();
        for (int connections : List.of(4, 32)) {
            ServedLoad load = ServedLoad.of(lab, 10_000, connections, 10, "/orders");
            Run report = ServedLoad.command(
                            lab, "report", "--json", load.trace().toString())
                    .orThrow();
            String operation = report.console().substring(report.console().indexOf("\"operations\""));
            for (int percent : List.of(50, 99)) {
                double ours = Double.parseDouble(find(operation, "\"p" + percent + "_ns\": (\\d+)")) / 1e6;
                double theirs = Double.parseDouble(find(load.reports().get(0), " " + percent + "% +([\\d.]+)ms"));
                String figure = Row.number(ours) + " ms, against " + Row.number(theirs) + " ms";
                rows.add(Row.of("p" + percent + " with " + connections + " connections to 8 threads", figure)
                        .withTarget("within 10%", Math.abs(ours / theirs - 1) <= 0.1));
            }
        }
        return rows;
    }

    private static String find(String text, String pattern) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        if (!match.find()) {
            throw new IllegalStateException("no " + pattern + " in:\n" + text);
        }
        return match.group(1);
    }
}
