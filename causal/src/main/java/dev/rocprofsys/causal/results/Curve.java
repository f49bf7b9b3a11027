package dev.rocprofsys.causal.results;

import java.util.List;

/**
 * What speeding up one piece of code is predicted to gain at one progress point.
 *
 * @param selected a function such as {@code com.acme.Db.query}, or a line such as {@code com/acme/Db.java:42}
 * @param baselines how many experiments ran at a speedup of 0, where the gain is 0 by definition
 * @param predictions by rising speedup, without that of 0
 */
public record Curve(String selected, String point, Measure measure, int baselines, List<Prediction> predictions) {
    /**
     * All in percent. The gain is Coz's "program speedup": the share by which the {@link Measure}'s time falls.
     *
     * @param low the start of the 95% confidence interval, or minus infinity with too few experiments
     * @param high its end, or infinity
     * @param chance how likely noise alone is to give a gain this far from 0
     */
    public record Prediction(int speedup, int experiments, double gain, double low, double high, double chance) {
        public boolean hasInterval() {
            return Double.isFinite(low);
        }
    }
}
