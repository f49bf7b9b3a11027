package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MpjExpressIT extends EndToEnd {
    @Test
    void pairsTheMessagesOfRanksThatAreThreads() throws Exception {
        Run run = multicore().run().succeeded();

        Trace trace = run.trace();
        assertThat(run.traceFile().toString()).contains("rocprofsys-MpjProgram-output");
        assertThat(run.stderr()).doesNotContain("Not recording", "Missing");
        MpiMessages.assertPaired(trace.slices(), 4 * 33);
        assertThat(trace.slices("MPI_Sendrecv").on("rank 2").one().args())
                .contains(entry("sendcount", 134L), entry("sendtype", "MPI_INT"), entry("dest", 3L))
                .contains(entry("recvcount", 1000L), entry("source", 1L), entry("recvtag", 2L));
        assertThat(trace.slices("MPI_Allreduce").on("rank 0").one().args())
                .contains(entry("count", 5L), entry("op", "MPI_MAX"), entry("bytes", 40L));
        assertThat(trace.slices().startingWith("MPI_"))
                .as("only the outermost calls")
                .noneMatch(call -> call.parent().name().startsWith("MPI_"));
        assertThat(trace.counter("MPI Comm Send [1]")).startsWith(20.0, 56.0);
    }

    /** What {@code mpjrun -dev multicore} starts. Debian's copy of that launcher cannot find log4j. */
    private Jvm multicore() throws Exception {
        Path home = Runtimes.require("/usr/share/mpj");
        Path classes = Files.createDirectory(folder.resolve("classes"));
        Runtimes.compileJava("mpi/MpjProgram.java", classes, List.of(home.resolve("lib/mpj.jar")));
        Stream<Path> shared = Stream.of("smpdev", "xdev", "mpjbuf", "loader2", "starter", "mpiExp")
                .map(jar -> home.resolve("lib/" + jar + ".jar"));
        return java().env("MPJ_HOME", home)
                .classPath(Stream.concat(shared, Stream.of(Path.of("/usr/share/java/log4j-1.2.jar")))
                        .toArray(Path[]::new))
                .command("runtime.starter.MulticoreStarter", classes.toString(), "4", "smpdev", "useLocalLoader")
                .command("EMPTY", "MpjProgram");
    }
}
