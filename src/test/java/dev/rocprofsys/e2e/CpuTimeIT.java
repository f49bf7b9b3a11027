package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Sampled;
import dev.rocprofsys.perfetto.testing.Sample;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The CPU samples add up to what the threads' own clocks say, and time without a stack is shown as such. */
class CpuTimeIT extends EndToEnd {
    private static final String UNSAMPLED = "(unsampled)";

    static class ShortThreads {
        static final ThreadMXBean CLOCKS = ManagementFactory.getThreadMXBean();

        public static void main(String[] args) throws Exception {
            Sampled.spinUntilSampled("Sampled.spin");
            for (int i = 0; i < 800; i++) {
                Thread thread = new Thread(ShortThreads::onShortThread);
                thread.start();
                thread.join();
                onMain();
            }
        }

        static void onShortThread() {
            compute(2 * MILLISECOND);
        }

        static void onMain() {
            compute(MILLISECOND);
        }

        static void compute(long nanos) {
            long end = CLOCKS.getCurrentThreadCpuTime() + nanos;
            for (long state = 1; CLOCKS.getCurrentThreadCpuTime() < end; Sampled.kept = state) {
                for (int i = 0; i < 5_000; i++) {
                    state = state * 31 + (state >>> 7);
                }
            }
        }
    }

    @Test
    @Tag("clock")
    void theTimeOfShortThreadsIsSampledOrUnsampledButNeverAnothers() throws Exception {
        Trace trace = trace(ShortThreads.class);

        // The truth is 800 ms on main, and 1,600 ms on the short threads.
        long onMain = millisIn(trace, "onMain");
        long onShortThreads = millisIn(trace, "onShortThread");
        assertThat(onMain).isBetween(100L, 1_100L);
        assertThat(onShortThreads).isLessThan(2_000L);
        assertThat(onMain + onShortThreads + millisIn(trace, UNSAMPLED)).isBetween(2_000L, 3_400L);
    }

    static class Early {
        public static void main(String[] args) {
            first();
            second();
        }

        static void first() {
            ShortThreads.compute(700 * MILLISECOND);
        }

        static void second() {
            ShortThreads.compute(400 * MILLISECOND);
        }
    }

    @Test
    @Tag("clock")
    void workBeforeTheFirstSampleIsUnsampledTimeOfItsThread() throws Exception {
        Trace trace = trace(Early.class);

        long unsampled = trace.samples("java.cpu").stream()
                        .filter(sample ->
                                sample.isIn(UNSAMPLED) && sample.thread().name().equals("main"))
                        .mapToLong(Sample::weight)
                        .sum()
                / MILLISECOND;
        assertThat(unsampled).isBetween(5L, 300L);
        assertThat(millisIn(trace, "first") + unsampled).isBetween(600L, 850L);
        assertThat(millisIn(trace, "second")).isBetween(320L, 480L);
    }

    static class Sleeper {
        public static void main(String[] args) throws Exception {
            Sampled.spinUntilSampled("Sampled.spin");
            long fewest = Long.MAX_VALUE;
            // A collection that stops the thread is a switch too.
            for (int i = 0; i < 3 && fewest > 1; i++) {
                long before = switches();
                Thread.sleep(600);
                fewest = Math.min(fewest, switches() - before);
            }
            System.out.println(fewest);
        }

        static long switches() throws IOException {
            String status = Files.readString(Path.of("/proc/thread-self/status"));
            return Long.parseLong(status.replaceAll("(?s).*\nvoluntary_ctxt_switches:\\s*(\\d+).*", "$1"));
        }
    }

    @Test
    void noSignalWakesASleepingThreadUnlessAskedFor() throws Exception {
        assertThat(java(Sleeper.class).run().succeeded().stdout()).isEqualTo("1\n");
        Run asked = java(Sleeper.class).set("sampling_realtime", "on").run();
        assertThat(Long.parseLong(asked.stdout().strip())).isGreaterThan(1);
    }

    private static long millisIn(Trace trace, String method) {
        return trace.samples("java.cpu").stream()
                        .filter(sample -> sample.isIn(method))
                        .mapToLong(Sample::weight)
                        .sum()
                / MILLISECOND;
    }
}
