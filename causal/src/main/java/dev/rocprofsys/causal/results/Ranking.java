package dev.rocprofsys.causal.results;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rocprofsys.causal.results.Curve.Prediction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What the experiments show at one progress point. Code is ranked only for a gain that stands out from noise, and by
 * the least that its interval allows for each percent of speedup.
 *
 * @param gains the best first
 * @param useless code whose gain is known to be small
 * @param undecided the names of all other code
 */
public record Ranking(
        String point, Measure measure, List<Finding> gains, List<Finding> useless, List<String> undecided) {
    /** The chance that noise alone ranks anything, shared out among all predictions at all points. */
    private static final double FALSE_ALARM = 0.05;

    /** The method's own errors are this large, however narrow the interval. */
    private static final double MIN_GAIN = 2;

    private static final double SMALL_GAIN = 5;

    /** A smaller speedup that gains little says nothing of the code. */
    private static final int TELLING_SPEEDUP = 20;

    /** A curve, with the prediction by which it is ranked. */
    public record Finding(Curve curve, Prediction prediction) {
        /** Without its package. */
        public String name() {
            return shortName(curve.selected());
        }

        /** As in "making Db.query 20% faster raises throughput by 11% (8 to 14)". */
        public String sentence() {
            String effect = switch (curve.measure()) {
                case THROUGHPUT -> "raises throughput";
                case LATENCY -> "cuts latency";
                case RUN_TIME -> "shortens the run";
            };
            return "making " + name() + " " + prediction.speedup() + "% faster " + effect + " by " + figures();
        }

        String figures() {
            String gain = percent(prediction.gain()) + "%";
            return prediction.hasInterval()
                    ? gain + " (" + percent(prediction.low()) + " to " + percent(prediction.high()) + ")"
                    : gain + " (too few experiments to tell)";
        }

        /** A period that falls by 20% is a throughput that rises by 25%. */
        private String percent(double gain) {
            if (curve.measure() != Measure.THROUGHPUT) {
                return Long.toString(Math.round(gain));
            }
            return gain >= 99 ? "over 9900" : Long.toString(Math.round(100 * gain / (100 - gain)));
        }
    }

    /** One for each point, in the order of the curves. */
    public static List<Ranking> of(List<Curve> curves) {
        long tested = curves.stream()
                .flatMap(curve -> curve.predictions().stream())
                .filter(Prediction::hasInterval)
                .count();
        return curves.stream()
                .collect(groupingBy(curve -> List.of(curve.measure(), curve.point()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(ofPoint -> atOnePoint(ofPoint, tested))
                .toList();
    }

    public boolean isConclusive() {
        return !gains.isEmpty() || !useless.isEmpty();
    }

    /** One line, with no more than this many findings of each kind. */
    public String summary(int most) {
        String where = measure == Measure.RUN_TIME ? "For the whole run: " : "At \"" + point + "\": ";
        List<String> parts = new ArrayList<>();
        gains.stream().limit(most).map(Finding::sentence).forEach(parts::add);
        if (!useless.isEmpty()) {
            parts.add("little or nothing is gained in "
                    + useless.stream().limit(most).map(Finding::name).collect(joining(", ")));
        }
        if (!undecided.isEmpty()) {
            parts.add("too little data on "
                    + undecided.stream().limit(most).map(Ranking::shortName).collect(joining(", "))
                    + (undecided.size() > most ? " and " + (undecided.size() - most) + " more" : ""));
        }
        return where + String.join("; ", parts) + ".";
    }

    /** Every ranking, then every prediction behind it. */
    public static String table(List<Curve> curves) {
        StringBuilder text = new StringBuilder();
        of(curves)
                .forEach(ranking ->
                        text.append(ranking.summary(Integer.MAX_VALUE)).append('\n'));
        for (Curve curve : curves) {
            text.append(String.format(
                    Locale.ROOT,
                    "%n%s, %s at \"%s\", against %d experiments at 0%%%nspeedup  experiments  gain (95%% interval)%n",
                    curve.selected(),
                    curve.measure().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    curve.point(),
                    curve.baselines()));
            for (Prediction prediction : curve.predictions()) {
                text.append(String.format(
                        Locale.ROOT,
                        "%6d%%  %11d  %s%n",
                        prediction.speedup(),
                        prediction.experiments(),
                        new Finding(curve, prediction).figures()));
            }
        }
        return text.toString();
    }

    private static Ranking atOnePoint(List<Curve> curves, long tested) {
        Predicate<Prediction> proven =
                p -> p.hasInterval() && p.gain() >= MIN_GAIN && p.chance() < FALSE_ALARM / tested;
        Comparator<Prediction> byReturn = Comparator.comparingDouble(p -> p.low() / p.speedup());
        List<Finding> gains = new ArrayList<>();
        List<Finding> useless = new ArrayList<>();
        List<String> undecided = new ArrayList<>();
        for (Curve curve : curves) {
            Optional<Prediction> best =
                    curve.predictions().stream().filter(proven).max(byReturn);
            Optional<Prediction> small = curve.predictions().stream()
                    .filter(p -> p.speedup() >= TELLING_SPEEDUP && p.high() <= SMALL_GAIN)
                    .max(Comparator.comparingInt(Prediction::speedup));
            if (best.isPresent()) {
                gains.add(new Finding(curve, best.get()));
            } else if (small.isPresent()) {
                useless.add(new Finding(curve, small.get()));
            } else {
                undecided.add(curve.selected());
            }
        }
        gains.sort(Comparator.comparing(Finding::prediction, byReturn.reversed()));
        return new Ranking(curves.get(0).point(), curves.get(0).measure(), gains, useless, undecided);
    }

    private static String shortName(String selected) {
        boolean isLine = selected.contains(":");
        int cut = isLine ? selected.lastIndexOf('/') : selected.lastIndexOf('.', selected.lastIndexOf('.') - 1);
        return selected.substring(cut + 1);
    }
}
