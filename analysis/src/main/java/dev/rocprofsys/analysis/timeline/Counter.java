package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Longs;

/** The values of a counter track, in the order in which they were written. */
public final class Counter {
    private final Track track;
    private final String unit;
    private final Longs times = new Longs();
    private final Longs values = new Longs();

    Counter(Track track, String unit) {
        this.track = track;
        this.unit = unit;
    }

    public String name() {
        return track.name();
    }

    public String unit() {
        return unit;
    }

    public TracedProcess process() {
        return track.process();
    }

    public int size() {
        return times.size();
    }

    public long time(int index) {
        return times.get(index);
    }

    public double value(int index) {
        return Double.longBitsToDouble(values.get(index));
    }

    public double last() {
        return value(size() - 1);
    }

    /** How much a running total grew, taken as growing evenly between its readings. */
    public double growth(long from, long to) {
        return at(to) - at(from);
    }

    void add(long time, double value) {
        if (Double.isFinite(value)) {
            times.add(time);
            values.add(Double.doubleToRawLongBits(value));
        }
    }

    private double at(long time) {
        int after = times.countBelow(time);
        if (after == 0 || after == size()) {
            return value(Math.min(after, size() - 1));
        }
        double share = (time - time(after - 1)) / (double) Math.max(1, time(after) - time(after - 1));
        return value(after - 1) + share * (value(after) - value(after - 1));
    }
}
