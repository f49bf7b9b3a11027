package dev.rocprofsys.e2e;

import static dev.rocprofsys.e2e.FakeGpus.after;
import static dev.rocprofsys.e2e.FakeGpus.amd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rocprofsys.e2e.programs.AwaitsCounter;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class ProcessCountersIT extends EndToEnd {
    private static final String HEAP = "JVM Heap Used (S)";

    static class Works {
        static byte[] kept;

        public static void main(String[] args) throws Exception {
            AwaitsCounter.main(HEAP);
            kept = new byte[200_000_000];
            Arrays.fill(kept, (byte) 1);
            for (int i = 0; i < 5; i++) {
                Thread idle = new Thread(LockSupport::park);
                idle.setDaemon(true);
                idle.start();
            }
            for (int i = 0; i < 2_000; i++) {
                Thread.sleep(1);
            }
            // Long enough for one more count of the context switches.
            Thread.sleep(2_500);
            System.out.println(ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                    .getProcessCpuTime());
            AwaitsCounter.someSamples();
        }
    }

    @Test
    void theyFollowWhatTheProgramDoes() throws Exception {
        Run run = java(Works.class).options("-Xmx512m", "-XX:+UseG1GC").run().succeeded();

        Trace trace = run.trace();
        for (String name : List.of(HEAP, "CPU Memory Usage (S)", "CPU Peak Memory (S)")) {
            assertThat(growth(trace, name)).as(name).isBetween(180.0, 300.0);
        }
        assertThat(last(trace, "JVM Heap Committed (S)")).isBetween(last(trace, HEAP), 537.0);
        assertThat(last(trace, "CPU Virtual Memory Usage (S)")).isGreaterThan(last(trace, "CPU Peak Memory (S)"));
        assertThat(growth(trace, "CPU Page Faults (S)"))
                .as("one for each huge page at least")
                .isGreaterThan(90);
        assertThat(growth(trace, "JVM Live Threads (S)")).isBetween(5.0, 8.0);
        assertThat(growth(trace, "CPU Context Switches (S)")).isGreaterThan(2_000);
        assertThat(last(trace, "CPU User Time (S)") + last(trace, "CPU Kernel Time (S)"))
                .isCloseTo(Long.parseLong(run.stdout().strip()) / 1e9, within(0.25));
    }

    @Test
    void withoutAGpuJnaIsNotLoadedAndNothingIsSaid() throws Exception {
        Run run = amd(java(AwaitsCounter.class, HEAP), 0)
                .options("-verbose:class")
                .set("verbose", -1)
                .run();

        assertThat(run.stdout()).contains("GpuSampler").doesNotContain("com.sun.jna");
        assertThat(run.stderr()).isEmpty();
    }

    @Test
    void theRateAndTheDurationBoundTheSamples() throws Exception {
        Run run = java(AwaitsCounter.class, HEAP)
                .set("process_sampling_freq", 2.5)
                .set("process_sampling_duration", 0.3)
                .run()
                .succeeded();

        assertThat(run.trace().counter(HEAP)).hasSize(1);
    }

    static class Sleeps {
        public static void main(String[] args) throws Exception {
            AwaitsCounter.someSamples();
        }
    }

    @Test
    void theyCanBeSwitchedOff() throws Exception {
        Run run = java(Sleeps.class).set("use_process_sampling", "off").run().succeeded();

        assertThat(run.trace().tracks()).noneMatch(Track::isCounter);
    }

    @Test
    void chosenCpusGetAFrequencyAndOthersAWarning() throws Exception {
        Jvm jvm = after(amd(java(AwaitsCounter.class, "CPU Frequency"), 0), """
                mount -t tmpfs cpu /sys/devices/system/cpu/cpu0
                mkdir /sys/devices/system/cpu/cpu0/cpufreq
                echo 1234500 >/sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq
                printf 'processor\\t: %d\\nmodel\\t: 1\\ncpu MHz\\t\\t: %s\\n\\n' 0 1.0 5000 2450.25 5001 3.0 >../cpuinfo
                mount --bind ../cpuinfo /proc/cpuinfo""");

        Run run = jvm.set("sampling_cpus", "0,5000,6000").run().succeeded();

        assertThat(run.trace().counter("CPU Frequency [0] (S)")).containsOnly(1234.5);
        assertThat(run.trace().counter("CPU Frequency [5000] (S)")).containsOnly(2450.25);
        assertThat(run.trace().counter("CPU Frequency [5001] (S)")).isEmpty();
        assertThat(run.messages().get(0)).contains("6000", "SAMPLING_CPUS");
    }

    /** In version 2 the quota is that of a parent. In version 1 the mount is the group itself, as under Docker. */
    @ParameterizedTest
    @ValueSource(strings = {"""
                echo 0::/pod/app >groups; mkdir -p pod/app
                echo max 100000 >pod/app/cpu.max; echo 400000 100000 >cpu.max; echo 150000 100000 >pod/cpu.max
                printf 'nr_throttled 9\\nthrottled_usec 2500000\\n' >pod/cpu.stat""", """
                echo 3:cpu,cpuacct:/docker/app >groups; mkdir cpu,cpuacct; cd cpu,cpuacct
                echo 150000 >cpu.cfs_quota_us; echo 100000 >cpu.cfs_period_us
                printf 'nr_throttled 9\\nthrottled_time 2500000000\\n' >cpu.stat"""})
    void aContainersQuotaAndThrottledTimeAreSampled(String files) throws Exception {
        Jvm jvm = after(
                amd(java(AwaitsCounter.class, "Container Throttled Time"), 0),
                "mount -t tmpfs groups /sys/fs/cgroup; (cd /sys/fs/cgroup\n" + files
                        + ")\nmount --bind /sys/fs/cgroup/groups /proc/$$/cgroup");

        Trace trace = jvm.options("-XX:-UseContainerSupport").run().succeeded().trace();

        assertThat(trace.counter("Container CPU Quota (S)")).containsOnly(1.5);
        assertThat(trace.counter("Container Throttled Time (S)")).containsOnly(2.5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SAMPLING_GPUS=3-1",
                "SAMPLING_GPUS=0-4:0",
                "SAMPLING_CPUS=-1",
                "SAMPLING_CPUS=0-99999999999",
                "PROCESS_SAMPLING_FREQ=NaN",
                "PROCESS_SAMPLING_FREQ=1001"
            })
    void aBadValueGivesOneWarningAndTheDefault(String assignment) throws Exception {
        String[] nameAndValue = assignment.split("=", 2);

        Run run = java(AwaitsCounter.class, HEAP)
                .set(nameAndValue[0], nameAndValue[1])
                .set("verbose", -1)
                .run()
                .succeeded();

        assertThat(run.messages()).singleElement().asString().contains("Bad value", nameAndValue[0], nameAndValue[1]);
    }

    private static double growth(Trace trace, String counter) {
        return Collections.max(trace.counter(counter)) - trace.counter(counter).get(0);
    }

    private static double last(Trace trace, String counter) {
        List<Double> values = trace.counter(counter);
        return values.get(values.size() - 1);
    }
}
