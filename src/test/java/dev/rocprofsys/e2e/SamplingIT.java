package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.e2e.programs.Sampled;
import dev.rocprofsys.perfetto.testing.Sample;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import one.profiler.AsyncProfiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingIT extends EndToEnd {
    private static final List<String> SOURCES = List.of("java.cpu", "java.wall", "java.alloc");

    @Test
    void theDefaultsExplainCpuUseAndLatency() throws Exception {
        Run run = java(Sampled.class).run().succeeded();

        assertThat(run.messages()).hasSize(2);
        assertThat(run.metadata().get("sampler").getAsString()).startsWith("async-profiler");
        Trace trace = run.trace();
        assertSamplesTellTheTruth(trace);
        assertOnlyTheProgramIsDrawnAndComesFirst(trace);
        assertThat(in(trace, "java.alloc", "Sampled.allocate"))
                .anyMatch(sample -> sample.leaf().name().equals("new int[]") && sample.weight() >= 100_000);
    }

    public static class SlowAgent {
        public static void premain(String arguments) throws InterruptedException {
            Thread.sleep(1_000);
        }
    }

    /** The profiler refuses to sample allocations without a JVM, but would sample the CPU with no Java frames. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theProfilerWaitsForWhatStartsAfterTheAgent(boolean onlyCpu) throws Exception {
        Run run = java(Spinner.class)
                .agents(Jvm.AGENT_JAR, agentJar(SlowAgent.class))
                .options("-XX:StartFlightRecording")
                .set("sampling_cputime", onlyCpu)
                .run()
                .succeeded();

        assertThat(run.metadata().get("sampler").getAsString()).startsWith("async-profiler");
        assertThat(in(run.trace(), "java.cpu", "Sampled.spinUntilTraceHas")).isNotEmpty();
    }

    @Test
    void safepointsStandInBesideAnotherCopy() throws Exception {
        Path otherCopy = Path.of(AsyncProfiler.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());

        Run run = java().classPath(Jvm.TEST_CLASSES, Jvm.API_JAR, otherCopy)
                .command(Spinner.class.getName())
                .run()
                .succeeded();

        assertThat(run.messages()).hasSize(3).first().asString().contains("safepoints", "another copy");
        Trace trace = run.trace();
        assertThat(in(trace, "java.cpu", "Sampled.spinUntilTraceHas"))
                .isNotEmpty()
                .allSatisfy(sample -> {
                    assertThat(sample.thread().name()).isEqualTo("main");
                    assertThat(sample.stack().get(0).line()).isPositive();
                });
        assertThat(trace.slices("~Sampled.spin").on("main samples")).isNotEmpty();
    }

    static class LoadsAnotherCopy {
        public static void main(String[] args) throws Exception {
            Sampled.spinUntilSampled("Sampled.spin");
            // Any library will do, since a copy is known by its name.
            Path jdkLibrary = Path.of(System.getProperty("java.home"), "lib", "libj2pcsc.so");
            System.load(Files.copy(jdkLibrary, Path.of("libasyncProfiler.so").toAbsolutePath())
                    .toString());
            Sampled.spinUntilTraceHas("safepoints");
        }
    }

    @Test
    void aCopyThatLoadsLaterIsNoticed() throws Exception {
        Run run = java(LoadsAnotherCopy.class)
                .options("--enable-native-access=ALL-UNNAMED")
                .run()
                .succeeded();

        assertThat(run.messages()).first().asString().contains("safepoints", "another copy");
    }

    @Test
    void flightRecorderStandsInOnlyWhereItWasAskedFor() throws Exception {
        Run run =
                java(Sampled.class).options("-Xcheck:jni").set("use_jfr", "on").run();

        assertThat(run.messages()).hasSize(3).first().asString().contains("Flight Recorder", "-Xcheck:jni");
        assertSamplesTellTheTruth(run.trace());
    }

    static class Spinner {
        public static void main(String[] args) throws Exception {
            Sampled.spinUntilSampled("Sampled.spin");
            System.out.println(Thread.getAllStackTraces().keySet().stream()
                    .anyMatch(thread -> thread.getName().startsWith("JFR")));
        }
    }

    @Test
    void withNoRoomForTheProfilerNothingStartsThatAFullDiskCanAbort() throws Exception {
        Run run = java(Spinner.class).fileSizeLimit(300_000).run().succeeded();

        assertThat(run.messages()).first().asString().contains("safepoints", "File too large");
        assertThat(run.stdout()).as("Flight Recorder runs").isEqualTo("false\n");
    }

    @Test
    void samplesSurviveAKillThatLeavesNoSpool() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));

        Run run = java(Endless.class)
                .options("-Djava.io.tmpdir=" + temporary)
                .runUntil("sampled", ProcessHandle::destroyForcibly);

        assertThat(in(Trace.loadUnfinished(run.traceFile()), "java.cpu", "spinUntilTraceHas"))
                .isNotEmpty();
        assertThat(temporary).isEmptyDirectory();
        assertThat(run.files()).hasSize(2);
    }

    @Test
    void settingsChooseTheTimerTheThreadsAndTheSpan() throws Exception {
        Trace trace = java(Sleepers.class)
                .set("sampling_realtime", "on")
                .set("sampling_freq", 50)
                .set("sampling_tids", 2)
                .set("sampling_delay", 2)
                .set("sampling_duration", 0.5)
                // With nowhere else to unpack the profiler, the output folder serves.
                .options("-Djava.io.tmpdir=/proc")
                .run()
                .succeeded()
                .trace();

        long launch = trace.slices().inCategory("host").one().start();
        assertThat(trace.samples("java.cpu")).isEmpty();
        assertThat(trace.samples("java.wall")).hasSizeBetween(1, 27).allSatisfy(sample -> {
            assertThat(sample.thread().name()).isEqualTo("second");
            assertThat(sample.weight()).isEqualTo(20 * MILLISECOND);
            assertThat(sample.time() - launch).isGreaterThan(2000 * MILLISECOND);
        });
    }

    @Test
    void switchedOffItLoadsNothing() throws Exception {
        Run run = java(Hello.class)
                .set("use_sampling", "off")
                .options("-verbose:class")
                .run();

        assertThat(run.stdout())
                .contains("dev.rocprofsys.agent.Session")
                .doesNotContain("dev.rocprofsys.agent.sampler");
    }

    private static void assertSamplesTellTheTruth(Trace trace) {
        assertThat(in(trace, "java.cpu", "Sampled.compute")).isNotEmpty().allSatisfy(sample -> {
            assertThat(sample.thread().name()).isEqualTo("main");
            assertThat(sample.stack().get(0).line()).isPositive();
            assertThat(trace.slices("compute")).anyMatch(region -> covers(region, sample.time(), MILLISECOND));
        });
        assertThat(in(trace, "java.cpu", "Sampled.tidyUp")).isNotEmpty();
        assertThat(in(trace, "java.wall", "Sampled.compute")).hasSameSizeAs(in(trace, "java.cpu", "Sampled.compute"));
        assertThat(in(trace, "java.wall", "ThreadPoolExecutor.getTask")).isEmpty();
        assertThat(SOURCES.stream().map(trace::samples).flatMap(List::stream))
                .noneMatch(sample -> sample.isIn("Sampled.unrecorded"))
                .map(sample -> sample.thread().name())
                .noneMatch(name -> Stream.of("rocprof-sys", "Async-profiler").anyMatch(name::startsWith));

        Slices drawn = trace.slices().inCategory("timer_sampling").named("~Sampled.compute");
        assertThat(drawn).isNotEmpty().allSatisfy(slice -> {
            assertThat(slice.track().name()).isEqualTo("main samples");
            assertThat(slice.track().parent().name()).isEqualTo("main");
            assertThat(slice.parent().name()).endsWith("Sampled.main");
            assertThat(trace.slices("compute")).anyMatch(region -> covers(region, slice.start(), MILLISECOND));
        });
    }

    private static void assertOnlyTheProgramIsDrawnAndComesFirst(Trace trace) {
        assertThat(trace.slices().inCategory("timer_sampling")).allSatisfy(slice -> {
            assertThat(slice.depth()).isLessThan(8);
            assertThat(slice.track().parent().name()).matches("main|worker|Thread-\\d+|Common-Cleaner");
        });
        assertThat(trace.samples("java.cpu"))
                .filteredOn(sample -> sample.thread().name().matches("C[12] Comp.*"))
                .isNotEmpty()
                .allMatch(sample -> sample.thread().rank() > 0);
        assertThat(trace.samples("java.cpu"))
                .noneMatch(sample -> sample.thread().name().startsWith("rocprof"));
        assertThat(trace.slices("compute").get(0).track().rank()).isNegative();
    }

    private static boolean covers(Slice region, long time, long tolerance) {
        return time >= region.start() - tolerance && time <= region.end() + tolerance;
    }

    private static List<Sample> in(Trace trace, String source, String method) {
        return trace.samples(source).stream()
                .filter(sample -> sample.isIn(method))
                .toList();
    }

    static class Endless {
        public static void main(String[] args) throws Exception {
            Sampled.spinUntilSampled("Sampled.spin");
            System.out.println("sampled");
            Thread.sleep(60_000);
        }
    }

    static class Sleepers {
        public static void main(String[] args) {
            new Thread(Sleepers::sleep, "first").start();
            new Thread(Sleepers::sleep, "second").start();
            sleep();
        }

        private static void sleep() {
            try {
                Thread.sleep(3500);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
