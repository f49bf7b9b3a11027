package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocprofsys.e2e.programs.AwaitsCounter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Virtual machines seldom have hardware counters, so these tests use the kernel's own. */
@EnabledOnOs(OS.LINUX)
class CpuCountersIT extends EndToEnd {
    private static final String CLOCK = "CPU task-clock (S)";
    private static final long BURN_NANOS = 300 * MILLISECOND;

    /** Burns in a thread older than the counters, in one that is dead by the last sample, and in a live one. */
    static class Burns {
        public static void main(String[] args) throws Exception {
            long early = processCpuTime();
            AwaitsCounter.main(CLOCK);
            long counting = processCpuTime();
            Thread ends = new Thread(Burns::burn);
            ends.start();
            ends.join();
            new ProcessBuilder("sh", "-c", "ulimit -t 1; ulimit -c 0; while :; do :; done")
                    .start()
                    .waitFor();
            ExecutorService staysAlive = Executors.newSingleThreadExecutor();
            staysAlive.submit(Burns::burn).get();
            burn();
            long least = processCpuTime() - counting;
            AwaitsCounter.someSamples();
            staysAlive.shutdown();
            System.out.print(least + " " + (processCpuTime() - early));
        }

        static long processCpuTime() {
            return ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                    .getProcessCpuTime();
        }

        static void burn() {
            long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() + BURN_NANOS;
            while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < end) {
                Thread.onSpinWait();
            }
        }
    }

    @BeforeEach
    void requirePermission() throws IOException {
        assumeTrue(paranoia() <= 2, "this kernel keeps perf_event_open from users");
    }

    @Test
    void aCounterCoversEveryThreadOnceAndNoChildProcess() throws Exception {
        Run run = java(Burns.class)
                .set("papi_events", "task-clock,perf::PAGE-FAULTS")
                .run()
                .succeeded();

        List<Double> clock = run.trace().counter(CLOCK);
        assertThat(clock).isSorted();
        String[] bounds = run.stdout().split(" ", -1);
        assertThat(clock.get(clock.size() - 1))
                .isBetween(
                        Double.parseDouble(bounds[0]) - BURN_NANOS / 2.0, Double.parseDouble(bounds[1]) + BURN_NANOS);
        assertThat(run.trace().counter("CPU perf::PAGE-FAULTS (S)").stream().distinct())
                .hasSizeGreaterThan(1);
        assertThat(run.messages()).hasSize(2);
    }

    @Test
    void aUserWithoutPrivilegeGetsWhatIsAllowedAndALineForEachOfTheRest() throws Exception {
        assumeTrue(paranoia() == 2, "this kernel lets users watch it");
        Jvm jvm = java(AwaitsCounter.class, CLOCK)
                .set("papi_events", "PAPI_TOT_CYK context-switches task-clock PAPI_TOT_INS");
        if (System.getProperty("user.name").equals("root")) {
            jvm.through("setpriv", "--bounding-set=-perfmon,-sys_admin");
        }

        Run run = jvm.run().succeeded();

        assertThat(run.trace().counter(CLOCK)).last().matches(nanos -> nanos > 0);
        assertThat(run.metadata()
                        .getAsJsonObject("cpu_counters")
                        .get("task-clock")
                        .getAsString())
                .isEqualTo("user");
        assertThat(run.messages().get(0)).contains("PAPI_TOT_CYK", "the nearest is PAPI_TOT_CYC");
        assertThat(run.messages().get(1)).contains("context-switches", "perf_event_paranoid of at most 1");
        boolean counted = run.metadata().getAsJsonObject("cpu_counters").has("PAPI_TOT_INS");
        assertThat(run.messages())
                .filteredOn(line -> line.endsWith("PAPI_TOT_INS: this machine does not have it"))
                .hasSize(counted ? 0 : 1);
    }

    private static int paranoia() throws IOException {
        Path file = Path.of("/proc/sys/kernel/perf_event_paranoid");
        return Files.exists(file) ? Integer.parseInt(Files.readAllLines(file).get(0)) : Integer.MAX_VALUE;
    }
}
