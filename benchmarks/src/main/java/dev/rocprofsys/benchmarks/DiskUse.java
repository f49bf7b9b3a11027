package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.RegionBurst;
import dev.rocprofsys.benchmarks.programs.WatchedRing;
import java.util.List;

/** What compression saves, and what a ring takes beside its trace. */
final class DiskUse implements Measurement {
    private static final int REGIONS = 1_000_000;
    private static final int LIMIT_KB = 8192;

    @Override
    public String name() {
        return "disk";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<Run> plain = rounds.add(() -> burst(lab, "off"));
        List<Run> compressed = rounds.add(() -> burst(lab, "on"));
        List<Run> ring = rounds.add(() -> lab.run(
                        WatchedRing.class,
                        lab.agent("time_output=off", "perfetto_buffer_size_kb=" + LIMIT_KB),
                        "-Doutput=" + lab.outputFolder())
                .orThrow());
        rounds.run();

        Samples bytes = bytesPerRegion(compressed);
        Samples peak = Samples.of(ring, run -> run.numberAfter("peak_bytes=") / (LIMIT_KB << 10));
        return List.of(
                Row.of("A compressed region", bytes, "bytes")
                        .withRatio(bytes.over(bytesPerRegion(plain)), "uncompressed")
                        .withTarget("at most 10 bytes", bytes.median() <= 10),
                Row.of("A ring's folder at its fullest", peak, "x the limit")
                        .withTarget("at most 2 x", peak.max() <= 2));
    }

    private static Run burst(Lab lab, String compress) throws Exception {
        return lab.run(RegionBurst.class, lab.recorder("perfetto_compress=" + compress), "-Dregions=" + REGIONS)
                .orThrow();
    }

    private static Samples bytesPerRegion(List<Run> runs) {
        return Samples.of(
                runs,
                run -> run.output().traceBytes()
                        / (double) (REGIONS - run.output().droppedEvents()));
    }
}
