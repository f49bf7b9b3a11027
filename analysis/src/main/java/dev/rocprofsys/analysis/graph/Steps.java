package dev.rocprofsys.analysis.graph;

import dev.rocprofsys.analysis.numbers.Longs;
import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The graph's nodes, by number, in columns. A step is a stretch of one track's time, and those of a track are adjacent
 * and in order. An edge says that a step cannot begin before another has ended.
 */
public final class Steps {
    public static final int NONE = -1;
    private static final Portion PAUSE = Portion.all(State.PAUSED, null);
    /** Shares are rounded to this many parts, so that steps can share their lists of portions. */
    private static final double PARTS = 512;

    /** Takes the time that a step spends in one portion. */
    public interface PortionVisitor {
        void accept(int step, Portion portion, long nanos);
    }

    private final Longs froms = new Longs();
    private final Longs tos = new Longs();
    private final Longs paused = new Longs();
    private final Longs slicesAndStrands = new Longs();
    private final Longs mixNumbers = new Longs();
    private final Numbering<List<Portion>> mixes = new Numbering<>();
    private final List<Strand> strands = new ArrayList<>();

    /** For each step, its first edge plus one. Each edge is its target, paired with the source's next edge plus one. */
    private final Longs firstEdges = new Longs();

    private final Longs edges = new Longs();

    public int size() {
        return froms.size();
    }

    public long from(int step) {
        return froms.get(step);
    }

    public long to(int step) {
        return tos.get(step);
    }

    public long middle(int step) {
        return from(step) + (to(step) - from(step)) / 2;
    }

    /** The wait that the step is part of, or else the innermost task, parallel region or life around it. */
    public int slice(int step) {
        return Longs.high(slicesAndStrands.get(step));
    }

    public Strand strand(int step) {
        return strands.get(Longs.low(slicesAndStrands.get(step)));
    }

    public Track track(int step) {
        return strand(step).track();
    }

    public List<Strand> strands() {
        return strands;
    }

    /** How the step's time divides, but for the collector's pauses. */
    public List<Portion> portions(int step) {
        return mixes.get((int) mixNumbers.get(step));
    }

    public long nanos(int step, Portion portion) {
        return Math.round((to(step) - from(step) - paused.get(step)) * Math.min(1, portion.share()));
    }

    public long nanos(int step, State state) {
        long nanos = state == State.PAUSED ? paused.get(step) : 0;
        for (Portion portion : portions(step)) {
            nanos += portion.state() == state ? nanos(step, portion) : 0;
        }
        return nanos;
    }

    /** Gives each portion its part of that much of the step's time. Pauses are a portion here. */
    public void visit(int step, long nanos, PortionVisitor visitor) {
        double part = nanos / (double) Math.max(1, to(step) - from(step));
        for (Portion portion : portions(step)) {
            visitor.accept(step, portion, Math.round(part * nanos(step, portion)));
        }
        if (paused.get(step) > 0) {
            visitor.accept(step, PAUSE, Math.round(part * paused.get(step)));
        }
    }

    public void forEachDependent(int step, IntConsumer action) {
        for (int edge = (int) firstEdges.get(step); edge != 0; edge = Longs.low(edges.get(edge - 1))) {
            action.accept(Longs.high(edges.get(edge - 1)));
        }
    }

    /** The first step of that range that ends at that time or later, or else the range's limit. */
    int firstEndingFrom(long time, int first, int limit) {
        return tos.firstAtLeast(time, first, limit);
    }

    Strand startStrand(Track track, int slice) {
        strands.add(new Strand(track, slice, size()));
        return strands.get(strands.size() - 1);
    }

    /** Adds a step to the latest strand. */
    int add(long from, long to, long pausedNanos, int slice) {
        froms.add(from);
        tos.add(to);
        paused.add(pausedNanos);
        slicesAndStrands.add(Longs.pair(slice, strands.size() - 1));
        mixNumbers.add(numberOf(List.of()));
        firstEdges.add(0);
        strands.get(strands.size() - 1).limit = size();
        return size() - 1;
    }

    int numberOf(List<Portion> portions) {
        List<Portion> rounded = new ArrayList<>(portions.size());
        for (Portion portion : portions) {
            double share = Math.rint(portion.share() * PARTS) / PARTS;
            if (share > 0) {
                rounded.add(new Portion(portion.state(), share, portion.site(), portion.waker()));
            }
        }
        return mixes.numberOf(rounded.isEmpty() ? List.of() : List.copyOf(rounded));
    }

    void setPortions(int step, int mixNumber) {
        mixNumbers.set(step, mixNumber);
    }

    void addEdge(int source, int target) {
        edges.add(Longs.pair(target, (int) firstEdges.get(source)));
        firstEdges.set(source, edges.size());
    }
}
