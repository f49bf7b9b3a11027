package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Intervals;
import dev.rocprofsys.analysis.timeline.Role;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.TracedProcess;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A process that calls MPI.
 *
 * @param workNs its time outside MPI, between the end of its first call and the start of its last
 * @param mpiNs its time in the calls between those two
 */
public record Rank(String name, long workNs, long mpiNs) {
    public static List<Rank> all(Timeline timeline) {
        Slices slices = timeline.slices();
        Map<TracedProcess, Intervals.Builder> calls = new LinkedHashMap<>();
        slices.with(Role.MPI_CALL)
                .forEach(call -> calls.computeIfAbsent(slices.track(call).process(), process -> new Intervals.Builder())
                        .add(slices.start(call), slices.end(call)));
        List<Rank> ranks = new ArrayList<>();
        calls.forEach((process, builder) -> {
            Intervals inMpi = builder.build();
            if (inMpi.size() > 1) {
                long from = inMpi.end(0);
                long to = inMpi.start(inMpi.size() - 1);
                long mpi = inMpi.overlap(from, to);
                ranks.add(new Rank(process.name(), to - from - mpi, mpi));
            }
        });
        return ranks;
    }
}
