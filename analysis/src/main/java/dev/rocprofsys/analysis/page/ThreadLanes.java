package dev.rocprofsys.analysis.page;

import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each thread a lane, and each of the {@link Families} a group of lanes. Past a limit, the least important
 * threads share one lane in their group. A thread's importance is its time running plus its time on the critical path.
 */
final class ThreadLanes {
    static final int NONE = -1;

    record Lane(String name, int group) {}

    record Group(String name, int threads, boolean background) {}

    /** The name is the one in the report. */
    record PoolLanes(String name, List<Integer> lanes) {}

    final List<Lane> lanes = new ArrayList<>();
    final List<Group> groups = new ArrayList<>();

    private final WaitGraph graph;
    private final Families families;
    private final int[] laneOfTrack;

    ThreadLanes(WaitGraph graph, Tally<Track> onPath, int mostLanes) {
        this.graph = graph;
        families = new Families(graph);
        laneOfTrack = new int[graph.timeline().tracks().size()];
        Arrays.fill(laneOfTrack, NONE);

        Tally<Track> importance = new Tally<>();
        graph.timeline().tracks().stream()
                .filter(track -> onPath.get(track) > 0 || isWorthALane(track))
                .forEach(track -> importance.add(track, onPath.get(track) + families.time(track, State.RUNNING)));
        Set<Track> alone = importance.ranked().stream().limit(mostLanes).collect(Collectors.toSet());
        families.of(importance).forEach((family, tracks) -> addGroup(family, tracks, alone));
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
                        families.placed(pool.name(), pool.workers().iterator().next()), of(pool.workers().stream())))
                .toList();
    }

    private boolean isWorthALane(Track track) {
        if (track.first() == track.limit()) {
            return Stream.of(Samples.Source.values())
                    .anyMatch(source -> !track.samples(source).all().isEmpty());
        }
        return track.isThread() || graph.timeline().slices().is(track.first(), Role.GPU_WORK);
    }

    private void addGroup(Families.Family family, List<Track> tracks, Set<Track> alone) {
        List<Track> rest = new ArrayList<>();
        for (Track track : tracks) {
            if (tracks.size() == 1 || alone.contains(track)) {
                addLane(families.placed(track.name().isEmpty() ? "(unnamed)" : track.name(), track), List.of(track));
            } else {
                rest.add(track);
            }
        }
        if (!rest.isEmpty()) {
            addLane(Units.count(rest.size()) + " more of " + family.name(), rest);
        }
        String name = tracks.size() == 1 ? lanes.get(lanes.size() - 1).name : family.name();
        groups.add(new Group(name, tracks.size(), family.background()));
    }

    /** Adds a lane to the group that is to come next. */
    private void addLane(String name, List<Track> tracks) {
        tracks.forEach(track -> laneOfTrack[track.index()] = lanes.size());
        lanes.add(new Lane(name, groups.size()));
    }
}
