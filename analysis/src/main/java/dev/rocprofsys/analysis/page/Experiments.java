package dev.rocprofsys.analysis.page;

import dev.rocprofsys.causal.results.Curve;
import dev.rocprofsys.causal.results.Ranking;
import dev.rocprofsys.causal.results.Results;
import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The causal experiments on a trace's program.
 *
 * @param verdicts a sentence for each progress point
 * @param curves those whose gain stands out from noise come first
 */
record Experiments(String folder, List<String> verdicts, List<Curve> curves) {
    private static final String FOLDER = "causal";
    private static final int NAMES_IN_A_VERDICT = 3;

    static @Nullable Experiments near(Path trace) throws IOException {
        Optional<Path> folder =
                find(Objects.requireNonNull(trace.toAbsolutePath().normalize().getParent()));
        if (folder.isEmpty()) {
            return null;
        }
        Results results = Results.read(folder.get());
        results.problems().forEach(problem -> Messages.warn("Passing over " + problem));
        List<Curve> curves = results.curves();
        if (curves.isEmpty()) {
            Messages.warn("The " + results.experiments() + " experiments in " + folder.get()
                    + " give no curve, which needs visits to a progress point at 0% and at another speedup");
            return null;
        }
        List<Ranking> rankings = Ranking.of(curves);
        Stream<Curve> gains =
                rankings.stream().flatMap(ranking -> ranking.gains().stream()).map(Ranking.Finding::curve);
        return new Experiments(
                folder.get().toString(),
                rankings.stream()
                        .map(ranking -> ranking.summary(NAMES_IN_A_VERDICT))
                        .toList(),
                Stream.concat(gains, curves.stream()).distinct().toList());
    }

    /** A causal run writes no trace, so its results are mostly in another run's folder. */
    private static Optional<Path> find(Path run) throws IOException {
        Path output = run.getParent();
        if (Files.isDirectory(run.resolve(FOLDER))) {
            return Optional.of(run.resolve(FOLDER));
        } else if (output == null || !String.valueOf(output.getFileName()).matches("rocprofsys-.*-output")) {
            return Optional.empty();
        }
        try (Stream<Path> runs = Files.list(output)) {
            return Stream.concat(Stream.of(output), runs)
                    .map(other -> other.resolve(FOLDER))
                    .filter(Files::isDirectory)
                    .max(Comparator.comparingLong(results -> results.toFile().lastModified()));
        }
    }
}
