package dev.rocprofsys.perfetto.clock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Moves the knots of all hosts but the first, a little at a time, until every arrow lasts a moment.
 *
 * <p>Each arrow is a linear inequality in four knots. This is Han's method for the least squares of such: solve those
 * that fail as if they were equations, and go in that direction for as long as it helps. It takes all hosts at once,
 * which a ring needs, as no two of its hosts bound each other. Where nothing fits, it ends at the closest fit.
 */
final class Solver {
    /** The nanoseconds that an arrow should last: less than any network takes. */
    private static final double AIM = 100;

    /** Enough to survive rounding. */
    private static final double ENOUGH = 3;

    private static final int MAX_STEPS = 2000;
    private static final int MAX_IDLE_STEPS = 6;
    private static final double LEAST_GAIN = 1e-3;
    private static final double LEAST_DAMPING = 1e-8;
    private static final double TOLERANCE = 1e-10;
    private static final int BISECTIONS = 30;

    private final List<Correction> hosts;
    private final int knotsPerHost;
    private final boolean rigid;

    // For each arrow: the knot before each of its ends, how far that end is towards the next knot, and its duration.
    private final int[] startKnot;
    private final int[] endKnot;
    private final double[] startWay;
    private final double[] endWay;
    private final double[] lasts;

    /** How far each knot has been moved. */
    private final double[] moved;

    /** If {@code rigid}, a host's knots all move together, so that its clock keeps its rate. */
    Solver(List<Correction> hosts, Collection<Hull> hulls, boolean rigid) {
        this.hosts = hosts;
        this.rigid = rigid;
        knotsPerHost = hosts.get(0).knots.length;
        moved = new double[hosts.size() * knotsPerHost];
        int count = hulls.stream().mapToInt(Hull::size).sum();
        startKnot = new int[count];
        endKnot = new int[count];
        startWay = new double[count];
        endWay = new double[count];
        lasts = new double[count];
        int arrow = 0;
        for (Hull hull : hulls) {
            for (int point = 0; point < hull.size(); point++, arrow++) {
                place(hull.from, hull.start(point), arrow, startKnot, startWay);
                place(hull.to, hull.end(point), arrow, endKnot, endWay);
                lasts[arrow] = (double) (hosts.get(hull.to).apply(hull.end(point))
                        - hosts.get(hull.from).apply(hull.start(point)));
            }
        }
    }

    /** Tells whether all arrows now point forward. */
    boolean solve() {
        double error = Double.POSITIVE_INFINITY;
        double damping = LEAST_DAMPING;
        for (int step = 0, idle = 0; step < MAX_STEPS && idle < MAX_IDLE_STEPS && !allLast(); step++) {
            int[] failing = IntStream.range(0, lasts.length)
                    .filter(arrow -> lasts[arrow] < AIM)
                    .toArray();
            double[] lack = Arrays.stream(failing)
                    .mapToDouble(arrow -> AIM - lasts[arrow])
                    .toArray();
            idle = squared(lack) > error * (1 - LEAST_GAIN) ? idle + 1 : 0;
            error = squared(lack);
            // A move that other arrows cut short was too bold, as when two close arrows tilt a whole line.
            boolean tooBold = advance(leastSquares(failing, lack, damping)) < 0.1;
            damping = tooBold ? Math.min(damping * 100, 1) : Math.max(damping / 10, LEAST_DAMPING);
        }
        return allLast();
    }

    List<Correction> corrections() {
        List<Correction> result = new ArrayList<>();
        for (Correction host : hosts) {
            int first = result.size() * knotsPerHost;
            double[] knots = new double[knotsPerHost];
            Arrays.setAll(knots, knot -> host.knots[knot] + moved[rigid ? first : first + knot]);
            result.add(new Correction(host.span, host.shift, knots));
        }
        return result;
    }

    private void place(int host, long time, int arrow, int[] knot, double[] way) {
        double position = rigid ? 0 : hosts.get(host).positionOf(time);
        int piece = hosts.get(host).pieceAt(position);
        knot[arrow] = host * knotsPerHost + piece;
        way[arrow] = position - piece;
    }

    private boolean allLast() {
        return Arrays.stream(lasts).allMatch(time -> time >= ENOUGH);
    }

    /** The move that comes closest to giving those arrows what they lack, by conjugate gradients. */
    private double[] leastSquares(int[] arrows, double[] lack, double damping) {
        double[] move = new double[moved.length];
        double[] pull = new double[moved.length];
        for (int i = 0; i < arrows.length; i++) {
            addPull(pull, arrows[i], lack[i]);
        }
        pinFirstHost(pull);
        double[] direction = pull.clone();
        double[] resistance = new double[moved.length];
        double strength = squared(pull);
        double negligible = Math.max(strength * TOLERANCE, TOLERANCE);
        for (int round = 0; round < move.length && strength > negligible; round++) {
            Arrays.fill(resistance, 0);
            addScaled(resistance, damping, direction);
            for (int arrow : arrows) {
                addPull(resistance, arrow, gain(arrow, direction));
            }
            pinFirstHost(resistance);
            double length = strength / dot(direction, resistance);
            addScaled(move, length, direction);
            addScaled(pull, -length, resistance);
            double rest = squared(pull);
            addScaled(direction, rest / strength - 1, direction);
            addScaled(direction, 1, pull);
            strength = rest;
        }
        return move;
    }

    /** Makes as much of a move as lowers the error, and returns that share. */
    private double advance(double[] move) {
        double[] gains = new double[lasts.length];
        Arrays.setAll(gains, arrow -> gain(arrow, move));
        double low = 0;
        double high = 1;
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (low + high) / 2;
            double benefit = 0;
            for (int arrow = 0; arrow < lasts.length; arrow++) {
                benefit += Math.max(AIM - lasts[arrow] - middle * gains[arrow], 0) * gains[arrow];
            }
            low = benefit > 0 ? middle : low;
            high = benefit > 0 ? high : middle;
        }
        addScaled(moved, high, move);
        addScaled(lasts, high, gains);
        return high;
    }

    /** How much longer an arrow lasts after a move. */
    private double gain(int arrow, double[] move) {
        return between(move, endKnot[arrow], endWay[arrow]) - between(move, startKnot[arrow], startWay[arrow]);
    }

    /** The transpose of {@link #gain}. */
    private void addPull(double[] pull, int arrow, double lack) {
        spread(pull, endKnot[arrow], endWay[arrow], lack);
        spread(pull, startKnot[arrow], startWay[arrow], -lack);
    }

    private void pinFirstHost(double[] pull) {
        Arrays.fill(pull, 0, knotsPerHost, 0);
    }

    private static double between(double[] values, int knot, double way) {
        return values[knot] * (1 - way) + values[knot + 1] * way;
    }

    private static void spread(double[] values, int knot, double way, double amount) {
        values[knot] += amount * (1 - way);
        values[knot + 1] += amount * way;
    }

    private static void addScaled(double[] values, double factor, double[] others) {
        for (int i = 0; i < values.length; i++) {
            values[i] += factor * others[i];
        }
    }

    private static double squared(double[] values) {
        return dot(values, values);
    }

    private static double dot(double[] values, double[] others) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i] * others[i];
        }
        return sum;
    }
}
