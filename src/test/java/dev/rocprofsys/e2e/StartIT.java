package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.e2e.programs.Sampled;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every feature works however the recording begins. */
class StartIT extends EndToEnd {
    @jdk.jfr.Name("test.Round")
    static class Round extends jdk.jfr.Event {}

    static class Nap implements Callable<Integer> {
        @Override
        public Integer call() throws InterruptedException {
            Thread.sleep(5);
            return 0;
        }
    }

    /** Works for a while unrecorded if the settings let it, and then until it has been recorded for a second. */
    static class Rounds {
        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newSingleThreadExecutor();
            System.out.println("running");
            if (args[0].equals("stopTrace")) {
                Profiler.stopTrace();
                Sampled.spin(100);
                unrecorded();
                Profiler.startTrace();
            }
            for (int recorded = 0; recorded < 20; recorded += Profiler.handOff() == 0 ? 0 : 1) {
                Sampled.spin(50);
                new Round().commit();
                Garbage.collect();
                handOver(pool);
            }
            pool.shutdown();
        }

        static void handOver(ExecutorService pool) throws Exception {
            try (Region region = Profiler.region("round")) {
                pool.submit(new Nap()).get();
                IntStream.range(0, 8).parallel().forEach(i -> {});
                Thread thread = new Thread(() -> {}, "brief");
                thread.start();
                thread.join();
            }
        }

        static void unrecorded() {
            Sampled.spin(300);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "at once, trace_delay, 0",
        "delayed, trace_delay, 1.5",
        "periodic, trace_periods, 0.4:0.4:0",
        "stopTrace, trace_delay, 0"
    })
    void underTheAgent(String way, String setting, String value) throws Exception {
        Run run = java(Rounds.class, way)
                .set("use_jfr", "on")
                .set("instrument", "*::handOver")
                .set(setting, value)
                .run();

        assertAllRecorded(run.succeeded());
    }

    @Test
    void attached() throws Exception {
        List<Run> recordings = new ArrayList<>();
        java(Rounds.class, "attached")
                .withoutAgent()
                .options("-XX:+EnableDynamicAgentLoading")
                .runUntil("running", program -> {
                    try {
                        recordings.add(java().withoutAgent()
                                .command("-jar", Jvm.AGENT_JAR.toString(), "attach", Long.toString(program.pid()))
                                .set("use_jfr", "on")
                                .set("instrument", "*::handOver")
                                .run());
                    } catch (IOException | InterruptedException e) {
                        throw new AssertionError(e);
                    }
                });

        assertAllRecorded(recordings.get(0).succeeded());
    }

    private static void assertAllRecorded(Run run) throws IOException {
        Trace trace = run.trace();
        assertThat(run.messages()).noneMatch(line -> line.contains("Not recording"));
        assertThat(trace.samples("java.cpu"))
                .anyMatch(sample -> sample.isIn("Sampled.spin"))
                .noneMatch(sample -> sample.isIn("Rounds.unrecorded"));
        assertThat(trace.slices().withArg("explicit", true)).hasSizeGreaterThan(10);
        assertThat(trace.slices("test.Round")).hasSizeGreaterThan(10);
        for (String category : List.of("user", "host", "task", "ompt")) {
            assertThat(trace.slices().inCategory(category)).as(category).hasSizeGreaterThan(10);
        }
        for (String name : List.of("Thread.start", "Future.get", "Thread.sleep")) {
            assertThat(trace.slices(name)).as(name).hasSizeGreaterThan(10);
        }
        assertThat(trace.counter("JVM Heap Used (S)")).isNotEmpty();
    }
}
