package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Soak;
import dev.rocprofsys.e2e.programs.Strain;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

/** What shows only with time, or with many tries. {@link StrainIT} and {@link OutputIT} have the failing disks. */
class LongRunTrial extends EndToEnd {
    private static final int SOAK_SECONDS = 60 * Integer.getInteger("soak.minutes", 30);
    private static final int RING_KB = 16 * 1024;

    @Test
    void aServiceHoldsNoMoreAtTheEndThanEarlyOn() throws Exception {
        // With the heap all resident from the start, resident memory shows what is outside of it.
        Run run = java(Soak.class, "" + SOAK_SECONDS)
                .options("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch")
                .set("perfetto_buffer_size_kb", RING_KB)
                .allowedSeconds(SOAK_SECONDS + 60)
                .run();
        System.out.print("Heap KB, resident KB, threads, files:\n" + run.stdout());

        assertThat(run.exitCode()).isZero();
        assertThat(run.stderr()).contains("has reached").doesNotContain("Not recording", "was spent");
        assertFlat(run, 0, "live heap", 2 * 1024);
        assertFlat(run, 1, "resident memory", 8 * 1024);
        assertFlat(run, 2, "threads", 1);
        assertFlat(run, 3, "open files", 1);
        assertThat(Files.size(run.traceFile())).isBetween(RING_KB * 512L, RING_KB * 1024L);
        Trace trace = run.trace();
        assertThat(trace.slices("request").on("main")).isNotEmpty();
        assertThat(trace.samples("java.cpu")).isNotEmpty();
        assertThat(trace.counter("JVM Heap Used (S)")).isNotEmpty();
    }

    @RepeatedTest(100)
    void aKillAtAnyMomentLeavesATrace(RepetitionInfo repetition) throws Exception {
        int number = repetition.getCurrentRepetition();
        long moment = new Random(number * 7919L).nextInt(2_500) * MILLISECOND;
        boolean wrapsInEachPass = number % 3 != 0;
        Run run = java(Soak.class, "600")
                .set("perfetto_buffer_size_kb", wrapsInEachPass ? 64 : RING_KB)
                .set("perfetto_compress", number % 2 == 0)
                .runUntil("serving", child -> {
                    LockSupport.parkNanos(moment);
                    child.destroyForcibly();
                });

        assertThat(run.exitCode()).isEqualTo(128 + 9);
        Trace trace = Trace.loadUnfinished(run.traceFile());
        if (moment > 1_000 * MILLISECOND) {
            // Threads are written in turns, so such a ring may be left with the workers' events alone.
            assertThat(trace.slices().names())
                    .anyMatch(name -> name.equals("request") || (wrapsInEachPass && name.startsWith("task Soak.")));
        }
    }

    @RepeatedTest(200)
    void aFreshJvmLoadsClassesOnManyThreads() throws Exception {
        Run run = java(Strain.class, "classLoading", "32").run().succeeded();

        assertThat(run.stdout()).isEqualTo("done\n");
        assertThat(run.stderr()).doesNotContain("Not recording");
    }

    /** Compares the least of the last quarter with that of the second, by when the JIT has settled. */
    private static void assertFlat(Run run, int column, String what, long slack) {
        List<Long> readings = run.stdout()
                .lines()
                .map(line -> Long.valueOf(line.split(" ", -1)[column]))
                .toList();
        int quarter = Soak.READINGS / 4;
        assertThat(least(readings.subList(3 * quarter, 4 * quarter)))
                .as("%s: %s", what, readings)
                .isLessThanOrEqualTo(least(readings.subList(quarter, 2 * quarter)) + slack);
    }

    private static long least(List<Long> readings) {
        return readings.stream().min(Long::compare).orElseThrow();
    }
}
