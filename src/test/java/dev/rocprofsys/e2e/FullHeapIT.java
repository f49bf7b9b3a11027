package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.e2e.programs.Sampled;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent's sources outlast a heap that is full as they start. */
class FullHeapIT extends EndToEnd {
    static class FullAtFirst {
        @SuppressWarnings("ModifiedButNotUsed") // The list only fills the heap.
        public static void main(String[] args) throws Exception {
            Thread.sleep(Long.parseLong(args[0]));
            List<long[]> hoard = new ArrayList<>(100_000);
            // Linking this call would need the heap.
            hoard.clear();
            for (int size = 1 << 12; size > 0; size /= 4) {
                try {
                    while (true) {
                        hoard.add(new long[size]);
                    }
                } catch (OutOfMemoryError e) {
                    // Smaller arrays fill what is left.
                }
            }
            Thread.sleep(400);
            hoard.clear();
            afterwards();
        }

        static void afterwards() throws Exception {
            Sampled.spin(1_500);
            Sampled.spinUntilSampled("FullAtFirst.afterwards");
            Sampled.spinUntilTraceHas("JVM Heap Used");
            Profiler.mark("collecting");
            Garbage.collect();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "60"})
    void samplesCountersAndPausesComeBack(String millis) throws Exception {
        Run run = java(FullAtFirst.class, millis)
                .options("-Xmx16m")
                .allowedSeconds(30)
                .run();

        assertThat(run.exitCode()).as(run.stderr()).isZero();
        assertThat(run.messages()).noneMatch(line -> line.contains("Not recording") || line.contains("has stopped"));
        long last = run.trace().slice("collecting").start();
        assertThat(run.trace().slices().withArg("explicit", true)).anyMatch(pause -> pause.start() > last);
    }

    @Test
    void aHeapTooSmallForTheAgentLeavesTheProgramRunning() throws Exception {
        Jvm jvm = java(Hello.class).options("-Xmx4m");

        Run run = jvm.run();

        assertThat(run.exitCode()).as(run.stderr()).isZero();
        assertThat(run.stdout()).isEqualTo(jvm.withoutAgent().run().stdout());
        assertThat(run.messages()).containsExactly("[rocprof-sys] Not tracing: the heap is under 8 MB");
    }
}
