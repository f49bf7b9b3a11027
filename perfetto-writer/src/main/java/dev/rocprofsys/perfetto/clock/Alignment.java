package dev.rocprofsys.perfetto.clock;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Decides what to do to each host's clock, and does no more than the arrows demand. It tries the wall clocks as they
 * are, then an offset for each host, then a drift, and then a drift that changes ever more often, as under NTP.
 */
public final class Alignment {
    /** Traces that share a clock, by their numbers. */
    public record Host(List<Integer> traces, Correction correction) {}

    /** Processes of one host agree on when it booted, but for the time that they take to read two clocks. */
    private static final long SAME_BOOT_NANOS = 1_000_000;

    /** Twenty times what NTP does to a clock. Arrows that ask for more are not to be believed. */
    private static final double MAX_SLOPE = 0.01;

    private static final int REFINEMENT = 4;
    private static final int MAX_PIECES = 256;
    private static final int MAX_HULLS = 200_000;

    private final List<TimeSpan> spans;
    private final ArrowLog arrows;
    private final int[] hostOf;
    private final Map<Long, Hull> hulls = new HashMap<>();
    private List<Correction> corrections = List.of();

    /** Traces that seemed to share a host's clock by their boot time, until their arrows showed otherwise. */
    private final BitSet apart = new BitSet();

    private long count;
    private long backward;

    private Alignment(List<TimeSpan> spans, ArrowLog arrows) {
        this.spans = spans;
        this.arrows = arrows;
        this.hostOf = new int[spans.size()];
    }

    /** The first trace keeps its clock, unless that would put another before time 0. */
    public static Alignment of(List<TimeSpan> spans, ArrowLog arrows) throws IOException {
        Alignment alignment = new Alignment(spans, arrows);
        int knownApart;
        do {
            knownApart = alignment.apart.cardinality();
            alignment.groupByBootTime();
            alignment.measure();
        } while (alignment.apart.cardinality() > knownApart);
        if (alignment.backward > 0) {
            alignment.correct();
        }
        return alignment;
    }

    public List<Host> hosts() {
        long earliest = corrections.stream()
                .mapToLong(host -> host.apply(host.span.first()))
                .min()
                .orElse(0);
        List<Host> hosts = corrections.stream()
                .map(host -> new Correction(host.span, host.shift + Math.max(-earliest, 0), host.knots))
                .map(correction -> new Host(new ArrayList<>(), correction))
                .toList();
        for (int trace = 0; trace < hostOf.length; trace++) {
            hosts.get(hostOf[trace]).traces().add(trace);
        }
        return hosts;
    }

    /** The number of arrows between traces. */
    public long arrows() {
        return count;
    }

    public long backward() {
        return backward;
    }

    private void groupByBootTime() {
        int[] leaderOf = new int[spans.size()];
        int leader = -1;
        for (int trace : IntStream.range(0, spans.size())
                .boxed()
                .sorted(Comparator.comparingLong(this::bootTime))
                .toList()) {
            if (!apart.get(trace) && (leader < 0 || bootTime(trace) - bootTime(leader) > SAME_BOOT_NANOS)) {
                leader = trace;
            }
            leaderOf[trace] = apart.get(trace) ? trace : leader;
        }
        Map<Integer, Integer> hostOfLeader = new HashMap<>();
        List<TimeSpan> hosts = new ArrayList<>();
        for (int trace = 0; trace < spans.size(); trace++) {
            int host = hostOfLeader.computeIfAbsent(leaderOf[trace], unused -> hosts.size());
            hostOf[trace] = host;
            if (host == hosts.size()) {
                hosts.add(spans.get(trace));
            }
            hosts.set(host, hosts.get(host).including(spans.get(trace)));
        }
        corrections = hosts.stream()
                .map(host -> new Correction(host, host.bootTime() - bootTime(0), new double[2]))
                .toList();
    }

    private long bootTime(int trace) {
        return spans.get(trace).bootTime();
    }

    private void correct() throws IOException {
        boolean solved = fit(true) || fit(false);
        for (int pieces = REFINEMENT; !solved && pieces <= MAX_PIECES; pieces *= REFINEMENT) {
            if (hulls.size() * REFINEMENT > MAX_HULLS) {
                break;
            }
            corrections =
                    corrections.stream().map(host -> host.refined(REFINEMENT)).toList();
            measure();
            solved = fit(false);
        }
        if (solved) {
            backward = 0;
        } else {
            measure();
        }
    }

    private boolean fit(boolean rigid) {
        Solver solver = new Solver(corrections, hulls.values(), rigid);
        boolean solved = solver.solve();
        List<Correction> fitted = solver.corrections();
        if (!fitted.stream().allMatch(host -> host.steepestSlope() <= MAX_SLOPE)) {
            return false;
        }
        corrections = fitted;
        return solved;
    }

    private void measure() throws IOException {
        hulls.clear();
        count = 0;
        backward = 0;
        arrows.forEach(this::measure);
    }

    private void measure(int fromTrace, long start, int toTrace, long end) {
        int from = hostOf[fromTrace];
        int to = hostOf[toTrace];
        Correction sender = corrections.get(from);
        Correction receiver = corrections.get(to);
        count++;
        if (receiver.apply(end) < sender.apply(start) || (from != to && receiver.apply(end) == sender.apply(start))) {
            backward++;
            if (from == to) {
                apart.set(fromTrace);
                apart.set(toTrace);
            }
        }
        if (from != to) {
            long piece = (long) from * MAX_PIECES + sender.pieceAt(sender.positionOf(start));
            long otherPiece = (long) to * MAX_PIECES + receiver.pieceAt(receiver.positionOf(end));
            // The odd factor keeps keys distinct, and their hash codes too.
            long key = (piece << Integer.SIZE | otherPiece) * 0x9E3779B97F4A7C15L;
            Hull hull = hulls.get(key);
            if (hull == null) {
                hull = new Hull(from, to);
                hulls.put(key, hull);
            }
            hull.add(start, end);
        }
    }
}
