package dev.rocprofsys.e2e;

import static dev.rocprofsys.e2e.FakeGpus.after;
import static dev.rocprofsys.e2e.FakeGpus.amd;
import static dev.rocprofsys.e2e.FakeGpus.need;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.AwaitsCounter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault gives one line, and the program and the rest of the trace go on. */
class GpuFaultsIT extends EndToEnd {
    private static final String LAST_COUNTER = "GPU Memory Usage [0]";
    private static final String BUSY = "GPU GFX Busy [0] (S)";
    private static final double BUSY_BY_SYSFS = 40;
    private static final double BUSY_BY_FAULTY_LIBRARY = 7;

    @ParameterizedTest
    @CsvSource({
        "NO_INIT_SYMBOL, has no rsmi_init",
        "UNRESOLVED_SYMBOL, undefined symbol: defined_nowhere",
        "INIT_FAILS, rsmi_init returned status 8",
        "NO_COUNT, reports -1 devices"
    })
    void aLibraryThatCannotStartGivesWayToSysfs(String fault, String reason) throws Exception {
        Run run = faulty(fault, java(AwaitsCounter.class, LAST_COUNTER)).run().succeeded();

        assertThat(warnings(run)).singleElement().asString().contains(reason);
        assertThat(run.trace().counter(BUSY)).containsOnly(BUSY_BY_SYSFS);
    }

    @ParameterizedTest
    @CsvSource({
        "READ_FAILS, 'busy,temp,mem_usage', GPU 0: rsmi_dev_temp_metric_get returned status 15",
        "NO_READ_SYMBOL, 'busy,power,mem_usage', has no rsmi_dev_power_ave_get",
        "ONLY_AN_UNKNOWN_VERSION, 'busy,gfx_clock,mem_usage', gfx_clock: GPU 0 does not report it"
    })
    void aReadThatFailsCostsOnlyItsMetric(String fault, String metrics, String reason) throws Exception {
        Run run = faulty(fault, java(AwaitsCounter.class, LAST_COUNTER))
                .set("amd_smi_metrics", metrics)
                .run()
                .succeeded();

        assertThat(warnings(run)).singleElement().asString().contains(reason);
        assertThat(run.trace().counter(BUSY)).hasSizeGreaterThan(1).containsOnly(BUSY_BY_FAULTY_LIBRARY);
    }

    @Test
    void whatTheLibraryLacksOrFailsToReadComesFromSysfs() throws Exception {
        Run run = faulty("KNOWS_ITS_ADDRESS", java(AwaitsCounter.class, LAST_COUNTER))
                .run()
                .succeeded();

        assertThat(warnings(run)).isEmpty();
        assertThat(run.trace().counter(BUSY)).containsOnly(BUSY_BY_FAULTY_LIBRARY);
        assertThat(run.trace().counter("GPU Temperature [0] (S)")).containsOnly(60.0);
        assertThat(run.trace().counter("GPU Current Power [0] (S)")).containsOnly(150.0);
    }

    @Test
    void aDeviceThatIsNotThereNeverReachesTheLibrary() throws Exception {
        Run run = faulty("ABORTS_ON_A_BAD_INDEX", java(AwaitsCounter.class, LAST_COUNTER))
                .set("sampling_gpus", "0-5")
                .run()
                .succeeded();

        assertThat(warnings(run)).singleElement().asString().contains("GPU 1 and above", "SAMPLING_GPUS");
        assertThat(run.trace().counter(BUSY)).containsOnly(BUSY_BY_FAULTY_LIBRARY);
    }

    @Test
    void aReadThatHangsStopsNeitherTheOtherCountersNorTheExit() throws Exception {
        Run run = faulty("READ_HANGS", java(AwaitsCounter.class, "a counter that never comes"))
                .runUntil("has not answered", ProcessHandle::destroy);

        assertThat(run.exitCode()).as("SIGTERM").isEqualTo(143);
        assertThat(warnings(run)).singleElement().asString().contains("GPU 0 has not answered for 5 s");
        assertThat(run.trace().counter(BUSY)).hasSize(1);
        assertThat(run.trace().counter("CPU Memory Usage (S)")).hasSizeGreaterThan(20);
    }

    static class Sleeps {
        public static void main(String[] args) throws Exception {
            AwaitsCounter.main("JVM Heap Used");
            Thread.sleep(3_000);
        }
    }

    @Test
    void aStartThatHangsIsReportedAtTheExit() throws Exception {
        Run run = faulty("INIT_HANGS", java(Sleeps.class)).run().succeeded();

        assertThat(warnings(run)).singleElement().asString().contains("library has not answered");
    }

    @Test
    void aTemporaryFolderMountedNoexecLeavesSysfs() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("noexec"));

        Run run = after(
                        amd(java(AwaitsCounter.class, LAST_COUNTER), 1),
                        "mount -t tmpfs -o noexec tmp '" + temporary + "'")
                .options("-Djava.io.tmpdir=" + temporary)
                .run()
                .succeeded();

        assertThat(warnings(run)).singleElement().asString().contains(temporary.toString(), "noexec", "jna.tmpdir");
        assertThat(run.trace().counter(BUSY)).containsOnly(BUSY_BY_SYSFS);
    }

    @Test
    void aMissingTemporaryFolderIsNotCreated() throws Exception {
        Path missing = folder.resolve("missing");

        Run run = amd(java(AwaitsCounter.class, LAST_COUNTER), 1)
                .options("-Djna.tmpdir=" + missing)
                .run()
                .succeeded();

        assertThat(warnings(run)).singleElement().asString().contains("cannot unpack JNA into " + missing);
        assertThat(missing).doesNotExist();
    }

    @Test
    void anNvidiaCardWithoutItsLibraryLeavesAmds() throws Exception {
        Run run = after(amd(java(AwaitsCounter.class, LAST_COUNTER), 1), GpuCountersIT.NVIDIA_DEVICE)
                .run()
                .succeeded();

        assertThat(warnings(run)).singleElement().asString().contains("counters of NVIDIA GPUs");
        assertThat(run.trace().counter(BUSY)).containsOnly(BUSY_BY_SYSFS);
    }

    private Jvm faulty(String fault, Jvm jvm) throws Exception {
        need(FakeGpus.ROCM_SMI_HEADER);
        FakeGpus.compile("faulty_rocm_smi.c", folder.resolve("librocm_smi64.so.1"), "-D" + fault);
        return amd(jvm, 1).env("LD_LIBRARY_PATH", folder);
    }

    /** The lines before the closing message. */
    private static List<String> warnings(Run run) {
        return run.messages().stream()
                .takeWhile(line -> !line.contains("] Trace: "))
                .toList();
    }
}
