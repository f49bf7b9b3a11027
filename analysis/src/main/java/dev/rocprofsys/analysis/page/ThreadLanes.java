package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each thread a lane, and each pool or family of names a group of lanes. The most important come first. Past a
 * limit, the least important threads share one lane in their group, and the least important groups become one.
 */
public final class ThreadLanes {
    static final int NONE = -1;

    private static final int MOST_GROUPS = 30;

    /** Among more groups than this, one must be other than idle for a share of the run to keep its row. */
    private static final int FEW_GROUPS = 8;

    private static final double LEAST_SHARE = 0.02;
    private static final Pattern NUMBERING = Pattern.compile("(-worker|-thread)?[-#_ ]*\\d+$");

    public record Lane(String name, int group) {}

    /** The threads of a background group do not count as busy: the JVM's own, carriers, and rows that are no threads. */
    public record Group(String name, int threads, boolean background) {}

    /** The name is the one in the report. */
    public record PoolLanes(String name, List<Integer> lanes) {}

    private record Family(String name, boolean background) {}

    final List<Lane> lanes = new ArrayList<>();
    final List<Group> groups = new ArrayList<>();

    private final WaitGraph graph;
    private final boolean manyProcesses;
    private final int[] laneOfTrack;

    ThreadLanes(WaitGraph graph, Tally<Track> onPath, int mostLanes) {
        this.graph = graph;
        Timeline timeline = graph.timeline();
        manyProcesses = timeline.slices().with(Role.PROGRAM).limit(2).count() > 1;
        laneOfTrack = new int[timeline.tracks().size()];
        Arrays.fill(laneOfTrack, NONE);

        Tally<Track> importance = new Tally<>();
        timeline.tracks().stream()
                .filter(track -> onPath.get(track) > 0 || isWorthALane(track))
                .forEach(track -> importance.add(track, onPath.get(track) + time(track, State.RUNNING)));
        List<Track> ranked = importance.ranked();
        Set<Track> alone = new HashSet<>(ranked.subList(0, Math.min(mostLanes, ranked.size())));
        families(ranked, importance).forEach((family, tracks) -> addGroup(family, tracks, alone));
    }

    /** The lane of a track, or {@link #NONE}. */
    int of(@Nullable Track track) {
        return track == null ? NONE : laneOfTrack[track.index()];
    }

    List<Integer> of(Stream<Track> tracks) {
        return tracks.map(this::of)
                .filter(lane -> lane != NONE)
                .distinct()
                .sorted()
                .toList();
    }

    Group groupOf(Track track) {
        return groups.get(lanes.get(of(track)).group);
    }

    List<PoolLanes> pools() {
        return graph.pools().stream()
                .filter(pool -> !pool.workers().isEmpty())
                .map(pool -> new PoolLanes(
                        placed(pool.name(), pool.workers().iterator().next()), of(pool.workers().stream())))
                .toList();
    }

    private boolean isWorthALane(Track track) {
        if (track.first() == track.limit()) {
            return Stream.of(Samples.Source.values())
                    .anyMatch(source -> !track.samples(source).all().isEmpty());
        }
        return track.isThread() || graph.timeline().slices().is(track.first(), Role.GPU_WORK);
    }

    private long time(Track track, State... states) {
        return graph.stepsOf(track)
                .mapToLong(step -> Stream.of(states)
                        .mapToLong(state -> graph.steps().nanos(step, state))
                        .sum())
                .sum();
    }

    private boolean isNotable(List<Track> tracks, long importance) {
        long waiting = tracks.stream()
                .mapToLong(track ->
                        time(track, State.WAITING, State.CONTENDED, State.BLOCKED, State.POLLING, State.UNEXPLAINED))
                .sum();
        return importance + waiting >= LEAST_SHARE * graph.timeline().wall();
    }

    private Map<Family, List<Track>> families(List<Track> ranked, Tally<Track> importance) {
        Map<Track, String> pools = new HashMap<>();
        graph.pools().forEach(pool -> pool.workers().forEach(worker -> pools.putIfAbsent(worker, pool.name())));
        Map<Family, List<Track>> families = new LinkedHashMap<>();
        Tally<Family> weights = new Tally<>();
        for (Track track : ranked) {
            Family family = familyOf(track, pools.get(track));
            families.computeIfAbsent(family, unused -> new ArrayList<>()).add(track);
            weights.add(family, importance.get(track));
        }
        Set<Track> mains = IntStream.of(graph.timeline().rootPrograms())
                .mapToObj(graph.timeline().slices()::track)
                .collect(Collectors.toSet());
        List<Map.Entry<Family, List<Track>>> inOrder = families.entrySet().stream()
                .sorted(Comparator.<Map.Entry<Family, List<Track>>, Boolean>comparing(
                                entry -> entry.getValue().stream().noneMatch(mains::contains))
                        .thenComparingLong(entry -> -weights.get(entry.getKey())))
                .toList();
        Map<Family, List<Track>> kept = new LinkedHashMap<>();
        for (boolean background : List.of(false, true)) {
            List<Track> others = new ArrayList<>();
            inOrder.stream()
                    .filter(entry -> entry.getKey().background == background)
                    .forEach(entry -> {
                        boolean earnsARow = kept.isEmpty()
                                || families.size() <= FEW_GROUPS
                                || isNotable(entry.getValue(), weights.get(entry.getKey()));
                        if (earnsARow && kept.size() < MOST_GROUPS) {
                            kept.put(entry.getKey(), entry.getValue());
                        } else {
                            others.addAll(entry.getValue());
                        }
                    });
            if (!others.isEmpty()) {
                kept.put(new Family(background ? "(other background work)" : "(other threads)", background), others);
            }
        }
        return kept;
    }

    private Family familyOf(Track track, @Nullable String pool) {
        if (track.first() == track.limit()
                && track.samples(Samples.Source.CPU).all().stream()
                        .noneMatch(sample -> sample.stack().hasJava())) {
            return new Family(Hotspot.threadKind(track), true);
        } else if (track.first() == track.limit()) {
            return new Family(placed(NUMBERING.matcher(track.name()).replaceFirst(""), track), true);
        } else if (graph.habits(track).isCarrier()) {
            return new Family(placed("carriers", track), true);
        } else if (track.isThread() && track.tid() == 0) {
            return new Family(placed("virtual threads", track), false);
        }
        String name = pool != null ? pool : NUMBERING.matcher(track.name()).replaceFirst("");
        return new Family(placed(name.isEmpty() ? "unnamed threads" : name, track), !track.isThread());
    }

    private void addGroup(Family family, List<Track> tracks, Set<Track> alone) {
        int group = groups.size();
        Map<Boolean, List<Track>> hasOwnLane = tracks.stream()
                .collect(Collectors.partitioningBy(track -> tracks.size() == 1 || alone.contains(track)));
        hasOwnLane
                .getOrDefault(true, List.of())
                .forEach(track -> addLane(placed(track.name(), track), group, List.of(track)));
        List<Track> rest = hasOwnLane.getOrDefault(false, List.of());
        if (!rest.isEmpty()) {
            addLane(Units.count(rest.size()) + " more of " + family.name, group, rest);
        }
        String name = tracks.size() == 1 ? lanes.get(lanes.size() - 1).name : family.name;
        groups.add(new Group(name, tracks.size(), family.background));
    }

    private void addLane(String name, int group, List<Track> tracks) {
        tracks.forEach(track -> laneOfTrack[track.index()] = lanes.size());
        lanes.add(new Lane(name, group));
    }

    private String placed(String name, Track track) {
        return manyProcesses ? name + " in " + track.process().name() : name;
    }
}
