package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Flood;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizeLimitIT extends EndToEnd {
    @ParameterizedTest
    @ValueSource(ints = {64, 1024})
    void theRingKeepsTheNewestPart(int kilobytes) throws Exception {
        Run run = flood(kilobytes).run().succeeded();

        assertThat(Files.size(run.traceFile())).isBetween(kilobytes * 512L, kilobytes * 1024L);
        assertKeepsTheNewestSteps(run.trace());
        assertReportsTheLimit(run);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 1024})
    void discardKeepsTheOldestPart(int kilobytes) throws Exception {
        Run run = flood(kilobytes).set("perfetto_fill_policy", "discard").run().succeeded();

        assertThat(Files.size(run.traceFile())).isBetween(kilobytes * 512L, kilobytes * 1024L);
        Slices steps = run.trace().slices("step").where(step -> step.args().containsKey("i"));
        assertThat(steps.size()).isBetween(1, (int) Flood.STEPS - 1);
        assertNumberedFrom(0, steps);
        assertReportsTheLimit(run);
    }

    @Test
    @Tag("clock")
    void aRingSurvivesSigkillWithinTheLimit() throws Exception {
        Run run = flood(256).command("wait").runUntil("waiting", ProcessHandle::destroyForcibly);

        assertThat(Files.size(run.traceFile())).isBetween(128 * 1024L, 256 * 1024L);
        assertKeepsTheNewestSteps(Trace.loadUnfinished(run.traceFile()));
    }

    @Test
    @Tag("clock")
    void aCompressedRingHoldsMoreAndSurvivesSigkill() throws Exception {
        Run plain = flood(64).run().succeeded();
        Run run = flood(64)
                .set("perfetto_compress", "on")
                .command("wait")
                .runUntil("waiting", ProcessHandle::destroyForcibly);

        Trace trace = Trace.loadUnfinished(run.traceFile());
        assertThat(Files.size(run.traceFile())).isBetween(32 * 1024L, 64 * 1024L);
        assertKeepsTheNewestSteps(trace);
        assertThat(trace.slices("step").size() / (double) Files.size(run.traceFile()))
                .isGreaterThan(1.5 * plain.trace().slices("step").size() / Files.size(plain.traceFile()));
    }

    /** Fills the ring several times over, at a pace that leaves it a few seconds. */
    static class Service {
        public static void main(String[] args) throws InterruptedException {
            Thread idle = new Thread(LockSupport::park, "idle since the start");
            idle.setDaemon(true);
            idle.start();
            for (int request = 0; request < 4_000; request++) {
                try (Region region = Profiler.region("request")) {
                    region.annotate("id", UUID.randomUUID().toString());
                    for (long start = System.nanoTime(); System.nanoTime() - start < MILLISECOND; ) {
                        Thread.onSpinWait();
                    }
                }
            }
        }
    }

    @Test
    void aRingKeepsSamplesCountersAndThreadNames() throws Exception {
        Run run = java(Service.class)
                .set("perfetto_buffer_size_kb", 96)
                .set("perfetto_compress", "on")
                .run()
                .succeeded();

        Trace trace = run.trace();
        assertThat(trace.slices("request").on("main").size()).isBetween(100, 3_999);
        assertThat(trace.slices("Thread.run").on("idle since the start")).hasSize(1);
        assertThat(trace.counter("JVM Heap Used (S)")).isNotEmpty();
        assertThat(trace.samples("java.cpu")).isNotEmpty();
    }

    static class Endless {
        public static void main(String[] args) throws InterruptedException {
            while (true) {
                Flood.main(args);
            }
        }
    }

    @RepeatedTest(3)
    void aRingIsLoadableWheneverItIsKilled() throws Exception {
        Run run = java(Endless.class)
                .set("perfetto_buffer_size_kb", 256)
                .runUntil("has reached", ProcessHandle::destroyForcibly);

        assertThat(Files.size(run.traceFile())).isBetween(128 * 1024L, 256 * 1024L);
        assertThat(Trace.loadUnfinished(run.traceFile()).slices("step"))
                .isNotEmpty()
                .allMatch(step -> step.depth() == 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring_buffer", "discard"})
    void theLimitHoldsWhileTheProgramRuns(String policy) throws Exception {
        Run run = flood(256)
                .set("perfetto_fill_policy", policy)
                .fileSizeLimit(256 * 1024)
                .run()
                .succeeded();

        assertThat(run.files()).hasSize(2);
        assertReportsTheLimit(run);
    }

    private Jvm flood(int kilobytes) {
        // A dropped GC pause or thread time would count as a loss too.
        return java(Flood.class)
                .set("disable_categories", "jvm,pthread")
                .set("perfetto_buffer_size_kb", kilobytes)
                .set("use_process_sampling", "off")
                .set("use_sampling", "off")
                .set("verbose", -1);
    }

    private static void assertKeepsTheNewestSteps(Trace trace) {
        Slices steps = trace.slices("step").on("main");
        assertThat(steps.size()).isBetween(1, (int) Flood.STEPS - 1);
        assertNumberedFrom(Flood.STEPS - steps.size(), steps);
        assertThat(steps)
                .as("inside the slices whose begins were overwritten")
                .allMatch(step -> step.parent().name().equals("flood")
                        && step.parent().parent().name().equals("Flood"));
    }

    private static void assertNumberedFrom(long first, Slices steps) {
        assertThat(steps)
                .extracting(step -> step.longArg("i"))
                .isEqualTo(LongStream.range(first, first + steps.size()).boxed().toList());
    }

    private static void assertReportsTheLimit(Run run) throws IOException {
        Trace trace = run.trace();
        assertThat(trace.slices("step").size() + trace.droppedEvents()).isEqualTo(Flood.STEPS);
        assertThat(run.messages())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("PERFETTO_BUFFER_SIZE_KB"),
                        closing -> assertThat(closing).contains(" " + trace.droppedEvents() + " events"));
    }
}
