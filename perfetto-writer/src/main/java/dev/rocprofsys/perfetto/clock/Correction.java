package dev.rocprofsys.perfetto.clock;

import java.util.Arrays;

/**
 * Turns one host's time into the merged trace's. It adds a shift that aligns the wall clocks, and then what the arrows
 * ask for: a line through knots, which are spread evenly over the host's time.
 */
public final class Correction {
    public static final Correction NONE = new Correction(new TimeSpan(0, 0, 0), 0, new double[2]);

    final TimeSpan span;
    final long shift;
    final double[] knots;
    private final double piecesPerNanosecond;
    private final boolean constant;

    Correction(TimeSpan span, long shift, double[] knots) {
        this.span = span;
        this.shift = shift;
        this.knots = knots;
        this.piecesPerNanosecond = pieces() / (double) span.length();
        this.constant = Arrays.stream(knots).allMatch(knot -> knot == knots[0]);
    }

    public long apply(long time) {
        return time + shift + ofWallTime(time);
    }

    /** By how much the arrows have moved the host from where its wall clock had it, at that time of its own. */
    public long ofWallTime(long time) {
        return (long) (constant ? knots[0] : valueAt(positionOf(time)));
    }

    public long atStart() {
        return ofWallTime(span.first());
    }

    /** How much faster the corrected clock runs, on average. */
    public double partsPerMillion() {
        return (knots[pieces()] - knots[0]) / span.length() * 1e6;
    }

    int pieces() {
        return knots.length - 1;
    }

    /** A knot's number, with a fraction for the way to the next. */
    double positionOf(long time) {
        return Math.min(Math.max(time - span.first(), 0), span.length()) * piecesPerNanosecond;
    }

    int pieceAt(double position) {
        return Math.min((int) position, pieces() - 1);
    }

    double steepestSlope() {
        double steepest = 0;
        for (int i = 0; i < pieces(); i++) {
            steepest = Math.max(steepest, Math.abs(knots[i + 1] - knots[i]) * piecesPerNanosecond);
        }
        return steepest;
    }

    /** The same line, with more knots to bend at. */
    Correction refined(int factor) {
        double[] finer = new double[pieces() * factor + 1];
        Arrays.setAll(finer, knot -> valueAt(knot / (double) factor));
        return new Correction(span, shift, finer);
    }

    private double valueAt(double position) {
        int piece = pieceAt(position);
        return knots[piece] + (knots[piece + 1] - knots[piece]) * (position - piece);
    }
}
