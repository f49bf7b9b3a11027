package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
import java.util.List;

/** Merges an hour of 16 hosts whose clocks disagree, and counts the arrows with a reader that shares no code with it. */
final class SkewedClocks implements Measurement {
    private static final SimulatedJob JOB = new SimulatedJob(16, 1, 3600, 1_000_000_000);

    @Override
    public String name() {
        return "clocks";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path folder = lab.newFolder();
        Path merged = lab.newFolder().resolve("merged.proto");
        JOB.writeTo(folder);
        MergeRate.merge(lab, folder, merged);

        Slices wakes = Trace.load(merged).slices("wake");
        long forward = wakes.where(wake -> wake.sources().names().equals(List.of("MPI_Send"))
                        && wake.sources().one().start() < wake.start())
                .size();
        long wrong = JOB.messages() - forward;
        return List.of(Row.of("Arrows lost or backwards", wrong + " of " + Row.number((double) JOB.messages()))
                .withTarget("none", wrong == 0));
    }
}
