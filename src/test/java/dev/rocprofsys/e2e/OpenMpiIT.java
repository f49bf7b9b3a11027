package dev.rocprofsys.e2e;

import static dev.rocprofsys.e2e.MpiMessages.assertPaired;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Real ranks under {@code mpirun}. Most tests share one job, which goes through the program's scenarios. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OpenMpiIT {
    private static final int RANKS = 4;

    private Path folder;
    private Path bindings;
    private Run run;
    private Trace merged;

    @BeforeAll
    void runJob(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path temporary) throws Exception {
        folder = temporary;
        bindings = Runtimes.require("openmpi/mpi.jar");
        Runtimes.compileJava("mpi/OpenMpiProgram.java", folder, List.of(bindings, Jvm.API_JAR));
        run = mpirun(RANKS, "ring", "completions", "communicators", "rarities", "paused", "collectives", "errors")
                .run();
        assertThat(run.exitCode()).as(run.stderr()).isZero();
        MergeIT.merge(folder, run.directory().toString()).succeeded();
        merged = Trace.load(folder.resolve("merged.proto"));
    }

    @Test
    void namesFilesAndProcessesByRankAndLosesNothing() throws Exception {
        assertThat(run.files()).contains("out/perfetto-trace-0.proto", "out/perfetto-trace-3.proto");
        assertThat(merged.tracks().stream().filter(Track::isProcess).map(Track::name))
                .containsExactly(
                        "OpenMpiProgram rank 0",
                        "OpenMpiProgram rank 1",
                        "OpenMpiProgram rank 2",
                        "OpenMpiProgram rank 3");
        assertThat(run.stderr()).doesNotContain("Not recording", "Missing");
        assertThat(merged.slices("MPI_Init")).hasSize(RANKS);
        assertThat(merged.slices("MPI_Finalize")).hasSize(RANKS);
    }

    @Test
    void aRingOfWildcardsHasOneRightArrowForEachMessage() {
        assertPaired(during("ring"), RANKS * 50);
        assertThat(during("ring").named("MPI_Recv"))
                .allSatisfy(receive -> assertThat(receive.args())
                        .contains(entry("source", "MPI_ANY_SOURCE"), entry("tag", "MPI_ANY_TAG"))
                        .containsKeys("status_source", "status_tag"));
    }

    @Test
    void everyWaitAndTestEndsTheArrowsOfItsReceives() {
        assertPaired(during("completions"), RANKS * 18);
        assertThat(during("completions").named("wake").stream()
                        .map(wake -> wake.parent().name()))
                .containsOnly(
                        "MPI_Wait",
                        "MPI_Test",
                        "MPI_Waitany",
                        "MPI_Testany",
                        "MPI_Waitsome",
                        "MPI_Testsome",
                        "MPI_Waitall",
                        "MPI_Testall");
    }

    @Test
    void keepsCommunicatorsApartAndNamesThemAlikeOnAllRanks() {
        assertPaired(during("communicators"), RANKS * 7);
        assertThat(during("communicators").named("wake"))
                .allSatisfy(wake -> assertThat(wake.sources().one().stringArg("comm"))
                        .isEqualTo(wake.parent().stringArg("comm")));
    }

    @Test
    void followsPersistentMatchedAndCancelledReceives() {
        assertPaired(during("rarities"), RANKS * 5);
        assertThat(during("rarities").withArg("dest", "MPI_PROC_NULL")).hasSize(RANKS);
    }

    @Test
    void countsTheMessagesOfAPause() {
        assertPaired(during("paused").where(slice -> !slice.sources().isEmpty()), RANKS);
    }

    @Test
    void recordsArgumentsUnderTheirCNames() throws Exception {
        Trace root = ofRank(run, 0);
        assertThat(root.slices("MPI_Send").get(0).args())
                .containsOnly(
                        entry("count", 4L),
                        entry("datatype", "MPI_BYTE"),
                        entry("dest", 3L),
                        entry("tag", 0L),
                        entry("comm", "MPI_COMM_WORLD"),
                        entry("bytes", 4L),
                        entry("return", 0L));
        assertThat(root.slice("MPI_Bcast").args())
                .contains(entry("datatype", "derived"), entry("root", 1L), entry("bytes", 48L));
        assertThat(root.slice("MPI_Allreduce").args()).contains(entry("op", "MPI_SUM"), entry("bytes", 20L));
        assertThat(root.slice("MPI_Gatherv").args())
                .contains(entry("sendcount", 1L), entry("bytes", 8L), entry("recv_bytes", 80L));
        assertThat(ofRank(run, 2).slice("MPI_File_write_at").args()).contains(entry("offset", 8L), entry("count", 1L));
        assertThat(root.slices("MPI_Comm_size").get(0).args()).contains(entry("size", 4L));
    }

    @Test
    void theCountersAddUpTheBytes() throws Exception {
        Trace rank = ofRank(run, 1);
        long received = rank.slices("wake").inCategory("mpi").stream()
                .mapToLong(MpiMessages::bytesReceived)
                .sum();

        assertThat(rank.counter("MPI Comm Send")).isSorted().startsWith(5.0, 14.0);
        // Of the collectives, only the reduction gives this rank anything.
        assertThat(rank.counter("MPI Comm Recv")).isSorted().endsWith(received + 20.0);
    }

    @Test
    void aFailedCallHasItsErrorClass() {
        Slice failed = during("errors").withArg("dest", 99L).get(0);

        assertThat(failed.stringArg("exception")).isEqualTo("mpi.MPIException");
        assertThat(run.stdout()).contains("error class " + failed.longArg("return"));
        assertThat(during("errors").named("MPI_Waitall").withArg("exception", "mpi.MPIException"))
                .hasSize(RANKS);
    }

    @Test
    void anExitWithoutFinalizeLeavesAWholeTrace() throws Exception {
        assertThat(ofRank(mpirun(1, "exit").run(), 0).slices().inCategory("mpi").names())
                .startsWith("MPI_Init")
                .endsWith("MPI_Barrier");
    }

    @Test
    void anAbortLeavesAWholeTrace() throws Exception {
        Run aborted = mpirun(1, "abort").run();

        assertThat(aborted.exitCode()).isEqualTo(3);
        assertThat(ofRank(aborted, 0).slice("MPI_Abort").longArg("errorcode")).isEqualTo(3);
    }

    @Test
    void recordsNoCallsWhenSwitchedOff() throws Exception {
        Trace trace = ofRank(mpirun(1, "ring").set("use_mpip", "off").run(), 0);

        assertThat(trace.slices("ring")).hasSize(1);
        assertThat(trace.slices().inCategory("mpi")).isEmpty();
    }

    private Slices during(String scenario) {
        Slices regions = merged.slices(scenario);
        return merged.slices().inCategory("mpi").where(slice -> regions.stream().anyMatch(slice::isWithin));
    }

    private static Trace ofRank(Run job, int rank) {
        return Trace.load(job.directory().resolve("out/perfetto-trace-" + rank + ".proto"));
    }

    /** With {@code env}, since mpirun rewrites the options of a command named java. */
    private Jvm mpirun(int ranks, String... scenarios) {
        return new Jvm(folder)
                .env("HOME", folder)
                .env("TMPDIR", folder)
                .env("LD_LIBRARY_PATH", bindings.getParent())
                .env("OMPI_MCA_plm", "isolated")
                .env("OMPI_MCA_pml", "ob1")
                .env("OMPI_MCA_btl", "self,vader")
                .env("OMPI_MCA_btl_vader_single_copy_mechanism", "none")
                .env("OMPI_MCA_oob_tcp_if_include", "lo")
                .set("output_path", "out")
                .set("time_output", "off")
                .through(Runtimes.require("/usr/bin/mpirun").toString(), "--allow-run-as-root", "--oversubscribe")
                .through("--bind-to", "none", "-n", Integer.toString(ranks), "env")
                .options("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1")
                .classPath(folder, bindings, Jvm.API_JAR)
                .command("OpenMpiProgram")
                .command(scenarios);
    }
}
