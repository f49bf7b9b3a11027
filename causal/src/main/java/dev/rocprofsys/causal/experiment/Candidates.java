package dev.rocprofsys.causal.experiment;

import dev.rocprofsys.causal.results.Location;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The places where time is spent, and whose turn it is. A sample counts in full for the innermost place and half as
 * much for each caller in turn: a caller may be the one to speed up, but the outermost only restate the whole program.
 */
final class Candidates {
    /** With each turn, so that the choice follows the program from phase to phase. */
    private static final double FADING = 0.9;

    private static final double MIN_SHARE = 0.02;
    private static final double MIN_SIGHTINGS = 1;
    private static final int MAX_DEPTH = 8;
    private static final int MAX_STORED = 50;
    private static final int MAX_MISSES = 6;

    /** One place. */
    static final class Candidate {
        final Location place;
        private double samples;
        private double recent;
        private double onStack;
        private int turns;
        private int misses;
        private long restsUntil;

        private Candidate(Location place) {
            this.place = place;
        }

        /** How often in a row no call of it began and ended while an experiment waited for one. */
        int misses() {
            return misses;
        }
    }

    private final Map<String, Candidate> byName = new HashMap<>();
    private long turn;

    void add(List<List<Location>> stacks) {
        for (List<Location> stack : stacks) {
            List<Candidate> seen = stack.stream().map(this::of).distinct().toList();
            seen.forEach(candidate -> candidate.onStack++);
            double weight = 1;
            for (Candidate candidate : seen.stream()
                    .filter(candidate -> candidate.restsUntil != Long.MAX_VALUE)
                    .limit(MAX_DEPTH)
                    .toList()) {
                candidate.samples += weight;
                candidate.recent += weight;
                weight /= 2;
            }
        }
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }

    /** Those lately on at least this share as many stacks as the busiest place that is not resting, busiest first. */
    List<Location> onStacks(double share) {
        List<Candidate> awake = awake().sorted(Comparator.comparingDouble(candidate -> -candidate.onStack))
                .toList();
        return awake.stream()
                .filter(candidate -> candidate.onStack >= Math.max(MIN_SIGHTINGS, share * awake.get(0).onStack))
                .map(candidate -> candidate.place)
                .toList();
    }

    /** Heavier ones get more turns, but less than in proportion, since the lighter ones need their intervals too. */
    Optional<Candidate> next(int among, Predicate<Location> ready) {
        turn++;
        Optional<Candidate> next = leading(among, ready).stream()
                .min(Comparator.comparingDouble(candidate -> (candidate.turns + 1) / Math.sqrt(candidate.recent)));
        next.ifPresent(candidate -> candidate.turns++);
        byName.values().forEach(candidate -> {
            candidate.recent *= FADING;
            candidate.onStack *= FADING;
        });
        return next;
    }

    void hit(Candidate candidate) {
        candidate.misses = 0;
    }

    void missed(Candidate candidate) {
        candidate.misses = Math.min(MAX_MISSES, candidate.misses + 1);
        candidate.restsUntil = turn + (16L << candidate.misses);
    }

    /** For good. From now on its samples count for its callers. */
    void retire(Location place) {
        of(place).restsUntil = Long.MAX_VALUE;
    }

    /** The heaviest of the whole run, in that order. */
    Map<Location, Long> samples() {
        Map<Location, Long> samples = new LinkedHashMap<>();
        byName.values().stream()
                .sorted(Comparator.comparingDouble(candidate -> -candidate.samples))
                .limit(MAX_STORED)
                .forEach(candidate -> samples.put(candidate.place, (long) Math.ceil(candidate.samples)));
        return samples;
    }

    private List<Candidate> leading(int most, Predicate<Location> ready) {
        List<Candidate> heaviest = awake().filter(candidate -> ready.test(candidate.place))
                .sorted(Comparator.comparingDouble(candidate -> -candidate.recent))
                .limit(most)
                .toList();
        return heaviest.stream()
                .filter(candidate -> candidate.recent >= MIN_SHARE * heaviest.get(0).recent)
                .toList();
    }

    private Candidate of(Location place) {
        return byName.computeIfAbsent(place.name(), name -> new Candidate(place));
    }

    private Stream<Candidate> awake() {
        return byName.values().stream().filter(candidate -> candidate.restsUntil <= turn);
    }
}
