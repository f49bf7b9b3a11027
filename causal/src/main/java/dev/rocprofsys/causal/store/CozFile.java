package dev.rocprofsys.causal.store;

import dev.rocprofsys.causal.progress.Point.Counts;
import dev.rocprofsys.causal.results.Location;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Coz's text format. Each experiment is one appending write, so neither a kill nor another JVM can split it. */
final class CozFile {
    private final Path file;

    CozFile(Path file, long startup) throws IOException {
        this.file = file;
        append((endsInMidLine() ? "\n" : "") + "startup\ttime=" + startup + "\n");
    }

    void add(Outcome outcome) throws IOException {
        StringBuilder text = new StringBuilder(format(
                "experiment\tselected=%s\tspeedup=%.2f\tduration=%d\tselected-samples=%d%s\n",
                field(outcome.selected().name()),
                outcome.speedup() / 100.0,
                outcome.duration(),
                outcome.selectedSamples(),
                outcome.endToEnd() ? "\tend-to-end=1" : ""));
        for (Counts point : outcome.points()) {
            text.append(
                    point.latency()
                            ? latency(point, outcome)
                            : format("throughput-point\tname=%s\tdelta=%d\n", field(point.name()), point.visits()));
        }
        append(text.toString());
    }

    void finish(long runtime, Map<Location, Long> samples) throws IOException {
        StringBuilder text = new StringBuilder("runtime\ttime=" + runtime + "\n");
        samples.forEach((place, count) -> text.append(format(
                "samples\tlocation=%s\tcount=%d\tfunction=%s\tfile=%s\tline=%d\n",
                field(place.name()), count, field(place.function()), field(place.file()), place.line())));
        append(text.toString());
    }

    /** Coz's viewer cuts the fraction off a difference, and uses only ratios of them. So it gets millionths. */
    private static String latency(Counts point, Outcome outcome) {
        double inFlight = (double) point.nanos() / outcome.duration();
        return format(
                "latency-point\tname=%s\tarrivals=%d\tdepartures=%d\tdifference=%d\tin-flight=%.9f\n",
                field(point.name()), point.arrivals(), point.visits(), Math.round(1e6 * inFlight), inFlight);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** The format has no escapes. */
    private static String field(String text) {
        return Store.shareable(text).replace('=', ':');
    }

    private boolean endsInMidLine() throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "rw")) {
            in.seek(Math.max(0, in.length() - 1));
            int last = in.read();
            return last != -1 && last != '\n';
        }
    }

    private void append(String text) throws IOException {
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }
}
