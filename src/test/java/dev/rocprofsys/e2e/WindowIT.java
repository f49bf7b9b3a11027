package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.perfetto.testing.Trace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WindowIT extends EndToEnd {
    /** Learns from the links that it gets whether it is being recorded. It misses a window only if it stands still for all of one. */
    static class Phases {
        public static void main(String[] args) throws InterruptedException {
            for (int window = 0; window < Integer.parseInt(args[0]); window++) {
                if (!isRecorded()) {
                    Profiler.startTrace();
                    try (Region early = Profiler.region("begun between")) {
                        await(true);
                    }
                }
                try (Region region = Profiler.region("window " + window)) {
                    await(false);
                    Thread.sleep(20);
                }
            }
            Profiler.mark("after");
        }

        static void await(boolean recorded) throws InterruptedException {
            while (isRecorded() != recorded) {
                Thread.sleep(5);
            }
        }

        static boolean isRecorded() {
            return Profiler.handOff() != 0;
        }
    }

    @Test
    @Tag("clock")
    void theDelayedWindowComesFirstAndThenEachPeriod() throws Exception {
        Trace trace = java(Phases.class, "3")
                .set("trace_delay", 1.5)
                .set("trace_duration", 0.4)
                .set("trace_periods", "0.4 : 0.4 : 2")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices().startingWith("window ").names()).containsExactly("window 0", "window 1", "window 2");
        assertThat(trace.slices("begun between")).isEmpty();
        assertThat(trace.slices("after")).isEmpty();
        assertThat(trace.slice("window 0").end())
                .as("the true end, after the window")
                .isGreaterThan(
                        trace
                                        .slices("handOff")
                                        .where(link -> link.start()
                                                < trace.slice("window 0").end())
                                        .stream()
                                        .mapToLong(link -> link.start())
                                        .max()
                                        .orElseThrow()
                                + 20 * MILLISECOND);
    }

    static class Late {
        public static void main(String[] args) throws InterruptedException {
            Phases.await(true);
            Thread.sleep(300);
            Profiler.mark("last");
        }
    }

    @Test
    void aDelayAloneRecordsToTheEnd() throws Exception {
        Trace trace = java(Late.class).set("trace_delay", 0.3).run().succeeded().trace();

        assertThat(trace.slices("last")).hasSize(1);
    }

    @Test
    void aBadPeriodIsNamedAndIgnored() throws Exception {
        Run run = java(Late.class).set("trace_periods", "5").run().succeeded();

        assertThat(run.messages().get(0)).contains("TRACE_PERIODS=5", "delay:duration");
        assertThat(run.trace().slices("last")).hasSize(1);
    }
}
