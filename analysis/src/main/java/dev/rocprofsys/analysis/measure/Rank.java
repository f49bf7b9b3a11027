package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A process that calls MPI, or a thread that MPJ Express runs as a rank.
 *
 * @param workNs its time outside MPI, between the end of its first call and the start of its last
 * @param mpiNs its time in the calls between those two
 */
public record Rank(String name, long workNs, long mpiNs) {
    public static List<Rank> all(Timeline timeline) {
        Slices slices = timeline.slices();
        Map<String, Intervals.Builder> calls = new LinkedHashMap<>();
        slices.with(Role.MPI_CALL)
                .forEach(call -> calls.computeIfAbsent(nameOf(slices.track(call)), name -> new Intervals.Builder())
                        .add(slices.start(call), slices.end(call)));
        List<Rank> ranks = new ArrayList<>();
        calls.forEach((name, builder) -> {
            Intervals inMpi = builder.build();
            if (inMpi.size() > 1) {
                long from = inMpi.end(0);
                long to = inMpi.start(inMpi.size() - 1);
                long mpi = inMpi.overlap(from, to);
                ranks.add(new Rank(name, to - from - mpi, mpi));
            }
        });
        return ranks;
    }

    /** That of the rank that the track works for. */
    public static String nameOf(Track track) {
        return track.name().startsWith("rank ") ? track.name() : track.process().name();
    }
}
