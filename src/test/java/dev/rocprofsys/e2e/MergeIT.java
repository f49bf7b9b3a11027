package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.SimulatedRank;
import dev.rocprofsys.perfetto.testing.SimulatedRank.HostClock;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MergeIT extends EndToEnd {
    static Run merge(Path folder, String... arguments) throws Exception {
        return new Jvm(folder)
                .withoutAgent()
                .workingIn(folder)
                .command("-jar", Jvm.AGENT_JAR.toString(), "merge")
                .command(arguments)
                .run();
    }

    @Test
    void joinsTheRanksOfASlurmJobOfWhichOneIsCut() throws Exception {
        for (int rank : new int[] {10, 2}) {
            java(Hello.class)
                    .env("SLURM_PROCID", rank)
                    .set("output_path", folder.resolve("out"))
                    .set("time_output", "off")
                    .set("perfetto_compress", rank == 10)
                    .run()
                    .succeeded();
        }
        Path cut = folder.resolve("out/perfetto-trace-2.proto");
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), (int) Files.size(cut) - 1));

        Run run = merge(folder, "-o", "all.proto", "out").succeeded();

        Trace trace = Trace.load(folder.resolve("all.proto"));
        assertThat(trace.tracks().stream().filter(Track::isProcess).map(Track::name))
                .containsExactly("Hello rank 2", "Hello rank 10");
        assertThat(trace.slices("Hello")).hasSize(2);
        assertThat(run.messages()).anyMatch(line -> line.contains("perfetto-trace-2.proto is cut short"));
        assertThat(run.stdout()).contains("Merged: all.proto");
    }

    @Test
    void printsTheOffsetsThatItUsed() throws Exception {
        try (SimulatedRank sender = new SimulatedRank(folder.resolve("a"), 0, new HostClock(1000, 0, 0));
                SimulatedRank receiver =
                        new SimulatedRank(folder.resolve("b"), 1, new HostClock(9000, -5000 * MILLISECOND, 0))) {
            sender.send(1000, 2000, 1);
            receiver.receive(500, 1100, 1);
        }

        assertThat(merge(folder, "b", "a").succeeded().stdout())
                .containsPattern("\\+0.000000 s +\\+0.0 ppm +Ring rank 0\\s+\\+5.000000 s +\\+0.0 ppm +Ring rank 1");
    }

    @Test
    void refusesAFileThatIsNoTraceByName() throws Exception {
        Files.writeString(folder.resolve("notes.txt"), "Not a trace");

        Run run = merge(folder, "notes.txt");

        assertThat(run.exitCode()).isOne();
        assertThat(run.stderr()).isEqualTo("[rocprof-sys] notes.txt is not a Perfetto trace\n");
        assertThat(run.files()).noneMatch(file -> file.contains("merged"));
    }
}
