package dev.rocprofsys.causal.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rocprofsys.causal.results.Curve.Prediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
    /** As the first release wrote it. Every later one must read it, so this text never changes. */
    private static final String FIRST_FORMAT = """
            startup\ttime=1700000000000000000
            experiment\tselected=a.Db.query\tspeedup=0.00\tduration=1000\tselected-samples=1
            throughput-point\tname=request\tdelta=10
            latency-point\tname=serve\tarrivals=10\tdepartures=10\tdifference=500000\tin-flight=0.500000000
            experiment\tselected=a.Db.query\tspeedup=0.25\tduration=800\tselected-samples=1
            throughput-point\tname=request\tdelta=10
            latency-point\tname=serve\tarrivals=10\tdepartures=10\tdifference=312500\tin-flight=0.312500000
            runtime\ttime=2000
            samples\tlocation=a.Db.query\tcount=7\tfunction=a.Db.query\tfile=a/Db.java\tline=0
            startup\ttime=1700000001000000000
            experiment\tselected=a/Db.java:4\tspeedup=0.00\tduration=1000\tselected-samples=1\tend-to-end=1
            throughput-point\tname=app\tdelta=1
            experiment\tselected=a/Db.java:4\tspeedup=0.10\tduration=900\tselected-samples=1\tend-to-end=1
            throughput-point\tname=app\tdelta=1
            """;

    @TempDir
    Path folder;

    @Test
    void theFirstFormatOpens() throws IOException {
        Results results = read(FIRST_FORMAT);

        assertThat(results.curves())
                .map(curve -> curve.measure() + " " + curve.point() + " " + curve.selected() + " "
                        + Math.round(curve.predictions().get(0).gain()))
                .containsExactly(
                        "THROUGHPUT request a.Db.query 20",
                        "LATENCY serve a.Db.query 50",
                        "RUN_TIME app a/Db.java:4 10");
        assertThat(results.curves().get(0).predictions()).noneMatch(Prediction::hasInterval);
        assertThat(results.samples()).isEqualTo(Map.of(new Location("a.Db.query", "a/Db.java", 0), 7L));
        assertThat(results.problems()).isEmpty();
    }

    @Test
    void progressPointsOfEarlyCozCountAsThroughputPoints() throws IOException {
        String early = FIRST_FORMAT.replace("throughput-point", "progress-point\ttype=source");

        assertThat(read(early).curves()).hasSize(3).isEqualTo(read(FIRST_FORMAT).curves());
    }

    @Test
    void cozsOwnLatencyPointsOpen() throws IOException {
        String fromCoz = FIRST_FORMAT.replaceAll("\tin-flight=.*", "");

        assertThat(Math.round(read(fromCoz).curves().get(1).predictions().get(0).gain()))
                .isEqualTo(50);
    }

    @Test
    void lineEndsBlankLinesAndLaterAdditionsChangeNothing() throws IOException {
        String edited = FIRST_FORMAT.replace("\n", "\tnew=field \r\n\r\nnew-record\tx=1\r\n");

        assertThat(read(edited).curves()).isEqualTo(read(FIRST_FORMAT).curves());
    }

    @Test
    void aDamagedExperimentIsNamedAndCostsOnlyItself() throws IOException {
        Results results = read(FIRST_FORMAT + "experiment\tselected=x\tspee\nthroughput-point\tname=app\tdelta=99\n");

        assertThat(results.problems()).singleElement().asString().endsWith(":15: this experiment has no speedup");
        assertThat(results.curves()).isEqualTo(read(FIRST_FORMAT).curves());
    }

    @Test
    void intervalsHoldTheTruthNineteenTimesInTwenty() {
        Random random = new Random(1);
        int held = 0;
        for (int trial = 0; trial < 2000; trial++) {
            TimePerVisit baseline = new TimePerVisit();
            TimePerVisit faster = new TimePerVisit();
            for (int i = 0; i < 6; i++) {
                baseline.add(1000 + 50 * random.nextGaussian(), 10);
                faster.add(1600 + 200 * random.nextGaussian(), 20);
            }
            Prediction prediction = faster.against(baseline, 50);
            held += prediction.low() <= 20 && 20 <= prediction.high() ? 1 : 0;
        }

        assertThat(held / 2000.0).isBetween(0.935, 0.97);
    }

    @Test
    void studentsQuantilesAreThoseOfTheTables() {
        Map.of(1, 12.706, 2, 4.303, 5, 2.571, 30, 2.042)
                .forEach((degrees, t) -> assertThat(Student.quantile95(degrees)).isCloseTo(t, within(0.001)));
    }

    private Results read(String text) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("causal")).resolve("experiments.coz"), text);
        return Results.read(folder);
    }
}
