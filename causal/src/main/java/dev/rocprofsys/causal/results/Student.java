package dev.rocprofsys.causal.results;

/** Student's t distribution, from its finite series for whole degrees of freedom. */
final class Student {
    /** Above this many degrees of freedom the distribution hardly changes, and using fewer only widens an interval. */
    private static final int MAX_DEGREES = 200;

    private Student() {}

    /** The chance of a value further from 0 than {@code t}, on either side. */
    static double tail(double t, int degrees) {
        int n = Math.min(degrees, MAX_DEGREES);
        double angle = Math.atan(Math.abs(t) / Math.sqrt(n));
        double cos = Math.cos(angle);
        double term = n % 2 == 0 ? 1 : cos;
        double sum = 0;
        for (int power = n % 2; power <= n - 2; power += 2) {
            sum += term;
            term *= cos * cos * (power + 1) / (power + 2);
        }
        double inside = n % 2 == 0 ? Math.sin(angle) * sum : (angle + Math.sin(angle) * sum) * 2 / Math.PI;
        return Math.max(0, 1 - inside);
    }

    /** The value whose {@link #tail} is 5%. */
    static double quantile95(int degrees) {
        double low = 1.9;
        double high = 13;
        while (high - low > 1e-4) {
            double middle = (low + high) / 2;
            if (tail(middle, degrees) > 0.05) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }
}
