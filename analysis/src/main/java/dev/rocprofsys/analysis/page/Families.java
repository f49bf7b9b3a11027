package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts threads into families: the workers of a pool, or those whose names differ only in a number. */
final class Families {
    private static final Pattern NUMBERING = Pattern.compile("(-worker|-thread)?[-#_ ]{0,3}\\d{1,19}$");
    private static final int MOST = 30;

    /** Among more families than this, one must be other than idle for a share of the run to stay apart. */
    private static final int FEW = 8;

    private static final double LEAST_SHARE = 0.02;

    /** A background family is one that does not count as busy: the JVM's own, carriers, and rows that are no threads. */
    record Family(String name, boolean background) {}

    private final WaitGraph graph;
    private final boolean manyProcesses;
    private final Map<Track, String> pools = new HashMap<>();

    Families(WaitGraph graph) {
        this.graph = graph;
        manyProcesses = graph.timeline().slices().with(Role.PROGRAM).limit(2).count() > 1;
        graph.pools().forEach(pool -> pool.workers().forEach(worker -> pools.putIfAbsent(worker, pool.name())));
    }

    /** The main threads come first, and the background last. Otherwise families and their threads go by importance. */
    Map<Family, List<Track>> of(Tally<Track> importance) {
        Map<Family, List<Track>> members = new HashMap<>();
        Tally<Family> weights = new Tally<>();
        for (Track track : importance.ranked()) {
            Family family = familyOf(track);
            members.computeIfAbsent(family, unused -> new ArrayList<>()).add(track);
            weights.add(family, importance.get(track));
        }
        Set<Family> mains = IntStream.of(graph.timeline().rootPrograms())
                .mapToObj(program -> familyOf(graph.timeline().slices().track(program)))
                .collect(Collectors.toSet());
        List<Family> inOrder = weights.ranked().stream()
                .sorted(Comparator.comparing(family -> !mains.contains(family)))
                .toList();

        Map<Family, List<Track>> kept = new LinkedHashMap<>();
        for (boolean background : List.of(false, true)) {
            List<Track> others = new ArrayList<>();
            inOrder.stream().filter(family -> family.background == background).forEach(family -> {
                List<Track> tracks = members.getOrDefault(family, List.of());
                boolean notable = inOrder.size() <= FEW
                        || mains.contains(family)
                        || weights.get(family) + waiting(tracks)
                                >= LEAST_SHARE * graph.timeline().wall();
                if (notable && kept.size() < MOST) {
                    kept.put(family, tracks);
                } else {
                    others.addAll(tracks);
                }
            });
            if (!others.isEmpty()) {
                Family rest = new Family(background ? "other background work" : "other threads", background);
                kept.computeIfAbsent(rest, unused -> new ArrayList<>()).addAll(others);
            }
        }
        return kept;
    }

    /** Adds the track's process to a name, if the trace has several. */
    String placed(String name, Track track) {
        return manyProcesses ? name + " in " + track.process().name() : name;
    }

    long time(Track track, State state) {
        return graph.stepsOf(track)
                .mapToLong(step -> graph.steps().nanos(step, state))
                .sum();
    }

    private long waiting(List<Track> tracks) {
        return Stream.of(State.WAITING, State.CONTENDED, State.BLOCKED, State.POLLING, State.UNEXPLAINED)
                .flatMapToLong(state -> tracks.stream().mapToLong(track -> time(track, state)))
                .sum();
    }

    private Family familyOf(Track track) {
        boolean onlySampled = track.first() == track.limit();
        if (onlySampled
                && track.samples(Samples.Source.CPU).all().stream()
                        .noneMatch(sample -> sample.stack().hasJava())) {
            return new Family(Hotspot.threadKind(track).replaceAll("[()]", ""), true);
        } else if (graph.habits(track).isCarrier()) {
            return new Family(placed("carriers", track), true);
        } else if (track.isThread() && track.tid() == 0) {
            return new Family(placed("virtual threads", track), false);
        }
        String name = pools.getOrDefault(track, NUMBERING.matcher(track.name()).replaceFirst(""));
        return new Family(placed(name.isEmpty() ? "unnamed threads" : name, track), onlySampled || !track.isThread());
    }
}
