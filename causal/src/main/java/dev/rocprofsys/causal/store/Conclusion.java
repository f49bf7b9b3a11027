package dev.rocprofsys.causal.store;

import dev.rocprofsys.causal.results.Curve;
import dev.rocprofsys.causal.results.Ranking;
import dev.rocprofsys.causal.results.Results;
import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Says what all runs so far have shown. */
public final class Conclusion {
    private static final int LISTED_FINDINGS = 3;

    /** A run prints at most three lines, and one of them names the files. */
    private static final int LISTED_POINTS = 2;

    private Conclusion() {}

    /**
     * Prints the ranking in short, and writes it in full. Returns false if there are no experiments to speak of.
     *
     * @param advice how to get more data
     */
    public static boolean announce(ResultFiles files, String advice) throws IOException {
        if (!Files.exists(files.coz())) {
            return false;
        }
        Results results = Results.read(files.coz());
        results.problems().forEach(problem -> Messages.warn("Skipped " + problem));
        if (results.experiments() == 0) {
            return false;
        }
        List<Curve> curves = results.curves();
        Files.writeString(files.text(), Ranking.table(curves));
        List<Ranking> rankings =
                Ranking.of(curves).stream().filter(Ranking::isConclusive).toList();
        rankings.stream().limit(LISTED_POINTS).forEach(ranking -> Messages.info(ranking.summary(LISTED_FINDINGS)));
        if (rankings.isEmpty()) {
            String reason = curves.isEmpty()
                    ? "code needs experiments at a speedup of 0 and at another"
                    : "no gain stands out from the noise yet";
            Messages.info("Too little data to rank anything: " + reason + ". " + advice);
        }
        Messages.info(results.experiments() + (results.experiments() == 1 ? " experiment" : " experiments") + " in "
                + files.coz() + ", which Coz's viewer opens. All figures are in "
                + files.text().getFileName());
        return true;
    }
}
