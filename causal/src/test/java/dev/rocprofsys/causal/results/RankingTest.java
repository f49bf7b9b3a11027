package dev.rocprofsys.causal.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.causal.results.Curve.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RankingTest {
    @Test
    void itSpeaksPlainlyAndPutsTheBestReturnFirst() {
        List<Curve> curves = List.of(
                curve("com.acme.Log.write", Measure.THROUGHPUT, new Prediction(50, 9, 0.5, -1, 2, 0.5)),
                curve("com/acme/Json.java:42", Measure.THROUGHPUT, new Prediction(80, 9, 20, 15, 25, 1e-6)),
                curve("com.acme.Db.query", Measure.THROUGHPUT, new Prediction(20, 9, 10, 7.5, 12.5, 1e-6)),
                curve("com.acme.Cache.get", Measure.THROUGHPUT, new Prediction(50, 3, 30, -10, 70, 0.1)));

        assertThat(Ranking.of(curves).get(0).summary(3))
                .isEqualTo("At \"request\": making Db.query 20% faster raises throughput by 11% (8 to 14);"
                        + " making Json.java:42 80% faster raises throughput by 25% (18 to 33);"
                        + " little or nothing is gained in Log.write; too little data on Cache.get.");
    }

    @Test
    void timesFallByTheGainItself() {
        Prediction prediction = new Prediction(50, 9, 20, 15, 25, 1e-6);
        List<Curve> curves =
                List.of(curve("a.B.c", Measure.LATENCY, prediction), curve("a.B.c", Measure.RUN_TIME, prediction));

        assertThat(Ranking.of(curves))
                .map(ranking -> ranking.summary(3))
                .containsExactly(
                        "At \"request\": making B.c 50% faster cuts latency by 20% (15 to 25).",
                        "For the whole run: making B.c 50% faster shortens the run by 20% (15 to 25).");
    }

    @Test
    void twoExperimentsProveNothingHoweverWellTheyAgree() {
        TimePerVisit baseline = new TimePerVisit();
        TimePerVisit faster = new TimePerVisit();
        for (int i = 0; i < 2; i++) {
            baseline.add(1000, 10);
            faster.add(500, 10);
        }
        List<Curve> curves = List.of(curve("a.B.c", Measure.THROUGHPUT, faster.against(baseline, 50)));

        assertThat(Ranking.of(curves).get(0).isConclusive()).isFalse();
        assertThat(Ranking.table(curves)).contains("too few experiments to tell");
    }

    @Test
    void noiseInFiveMethodsAtTenPointsIsRankedInNoMoreThanOneProfileInTwenty() {
        Random random = new Random(1);
        int ranked = 0;
        for (int profile = 0; profile < 400; profile++) {
            List<Curve> curves = new ArrayList<>();
            for (int i = 0; i < 50; i++) {
                Prediction prediction = noise(random).against(noise(random), 50);
                curves.add(new Curve("a.B.m" + i % 5, "point " + i / 5, Measure.THROUGHPUT, 6, List.of(prediction)));
            }
            ranked += Ranking.of(curves).stream().allMatch(at -> at.gains().isEmpty()) ? 0 : 1;
        }

        assertThat(ranked).isLessThanOrEqualTo(20);
    }

    private static TimePerVisit noise(Random random) {
        TimePerVisit period = new TimePerVisit();
        for (int i = 0; i < 6; i++) {
            period.add(1000 + 150 * random.nextGaussian(), 10);
        }
        return period;
    }

    private static Curve curve(String selected, Measure measure, Prediction prediction) {
        return new Curve(selected, "request", measure, 9, List.of(prediction));
    }
}
