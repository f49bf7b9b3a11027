package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.sun.jna.Function;
import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.AwaitsCounter;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No package archive has rocprofiler-sdk, so these run against a stand-in. */
class RocprofilerSdkIT extends EndToEnd {
    static final String LIBRARY = "librocprofiler-sdk.so.1";
    private static final String ALL_DOMAINS = "hip_runtime_api,rccl_api,marker_api,kernel_dispatch,memory_copy";
    private static final String KERNEL = "saxpy(int, float, float const*, float*)";

    @TempDir
    static Path standIns;

    /** Each argument is a step: a function of the stand-in with any text for it, or a call of the API. */
    static class Steps {
        public static void main(String[] args) throws Exception {
            long range = 0;
            for (String step : args) {
                String[] words = step.split(" ", 2);
                switch (words[0]) {
                    case "begin" -> Profiler.pushRegion(words[1]);
                    case "end" -> Profiler.popRegion(words[1]);
                    case "stopTrace" -> Profiler.stopTrace();
                    case "startTrace" -> Profiler.startTrace();
                    case "stopThreadTrace" -> Profiler.stopThreadTrace();
                    case "startThreadTrace" -> Profiler.startThreadTrace();
                    case "await" -> AwaitsCounter.main(words[1]);
                    case "sleep" -> Thread.sleep(Long.parseLong(words[1]));
                    case "start" -> range = call("start", words[1]);
                    case "stop" -> call("stop", range);
                    case "launch_many" -> call("launch_many", Integer.parseInt(words[1]));
                    default -> call(words[0], words[words.length - 1]);
                }
            }
        }

        private static long call(String function, Object argument) {
            return Function.getFunction(LIBRARY, function).invokeLong(new Object[] {argument});
        }
    }

    @Test
    void callsAreOnTheirThreadAndArrowsLeadToTheirWork() throws Exception {
        Run run = steps("begin work", "allocate", "copy", "launch", "all_reduce", "end work")
                .run()
                .succeeded();

        Trace trace = run.trace();
        Slices calls = trace.slices().inCategory("rocm_hip_api").on("main");
        assertThat(calls.names()).containsExactly("hipMalloc", "hipMemcpy", "hipLaunchKernel", "hipModuleLaunchKernel");
        assertThat(calls).map(call -> call.parent().name()).containsExactly("work", "work", "work", "ncclAllReduce");
        assertThat(trace.slice("ncclAllReduce").category()).isEqualTo("rocm_rccl_api");
        assertThat(calls.get(0).longArg("size")).isEqualTo(12_345);
        assertThat(calls.get(1).args()).contains(entry("sizeBytes", 5_000_000_000L), entry("kind", 1L));
        assertThat(calls.get(2).args())
                .contains(entry("numBlocks", "64x2x1"), entry("dimBlocks", "256x1x1"), entry("sharedMemBytes", 128L));
        assertThat(calls.get(3).args())
                .contains(entry("gridDim", "4x3x2"), entry("blockDim", "64x1x1"), entry("sharedMemBytes", 256L));

        Slice copy = calls.get(1).targets().on("GPU Memory Copy [1] Queue 0").one();
        assertThat(copy.name()).isEqualTo("CopyHostToDevice");
        assertThat(copy.longArg("bytes")).isEqualTo(5_000_000_000L);
        Slice kernel =
                calls.get(2).targets().on("GPU Kernel Dispatch [1] Queue 5").one();
        assertThat(kernel.name()).isEqualTo(KERNEL);
        assertThat(kernel.args()).contains(entry("workgroup_size", "64x4x2"), entry("grid_size", "3000000000x12x6"));
        assertThat(kernel.duration()).isEqualTo(20 * MILLISECOND);
        assertThat(kernel.start()).isGreaterThan(calls.get(2).start() + 4 * MILLISECOND);
        assertThat(kernel.end()).isLessThan(calls.get(2).end());
        assertThat(calls.get(3).targets().on("GPU Kernel Dispatch [0] Queue 5")).hasSize(1);

        assertThat(run.metadata()
                        .getAsJsonObject("rocprofiler_sdk")
                        .get("version")
                        .getAsString())
                .isEqualTo("1.4.1");
        assertThat(run.messages()).hasSize(2);
    }

    @Test
    void rangesNestWithRegionsThoughTheyArriveLater() throws Exception {
        Trace trace = steps(
                        "push outer",
                        "start wide",
                        "begin region",
                        "sleep 500",
                        "push inner",
                        "mark größe",
                        "pop",
                        "push left open",
                        "end region",
                        "mark after",
                        "pop",
                        "stop",
                        "mark last",
                        "pop",
                        "pop")
                .run()
                .succeeded()
                .trace();

        assertThat(Stream.of("region", "inner", "größe", "left open", "after", "last"))
                .map(name -> trace.slice(name).parent().name())
                .containsExactly("outer", "region", "inner", "region", "outer", "outer");
        Slice wide = trace.slices().on("roctx ranges").one();
        assertThat(wide.name()).isEqualTo("wide");
        assertThat(wide.end())
                .isBetween(trace.slice("after").start(), trace.slice("last").start());
    }

    static class Racing {
        static final int THREADS = 3;
        static final int ROUNDS = 5000;

        public static void main(String[] args) {
            Function launch = Function.getFunction(LIBRARY, "launch_many");
            for (int seed = 0; seed < THREADS; seed++) {
                Random random = new Random(seed);
                new Thread(() -> random.ints(ROUNDS, 0, 4).forEach(launches -> {
                            try (Region region = Profiler.region("launches " + launches)) {
                                launch.invokeVoid(new Object[] {launches});
                            }
                        }))
                        .start();
            }
        }
    }

    @Test
    void eachCallIsInsideItsOwnRegionWhileThreadsRaceWithTheDrain() throws Exception {
        Slices slices = launch(Racing.class).run().succeeded().trace().slices();

        Map<Slice, Long> callsByRegion = slices.named("hipLaunchKernel").stream()
                .collect(Collectors.groupingBy(Slice::parent, Collectors.counting()));
        assertThat(slices.startingWith("launches "))
                .hasSize(Racing.THREADS * Racing.ROUNDS)
                .allMatch(region -> region.name().equals("launches " + callsByRegion.getOrDefault(region, 0L)));
        assertThat(slices.named(KERNEL)).hasSameSizeAs(slices.named("hipLaunchKernel"));
    }

    @Test
    void whatIsLaunchedInAPauseIsLeftOut() throws Exception {
        Trace trace = steps(
                        "copy",
                        "stopTrace",
                        "launch",
                        "startTrace",
                        "stopThreadTrace",
                        "allocate",
                        "startThreadTrace",
                        "all_reduce",
                        "stopTrace")
                .run()
                .succeeded()
                .trace();

        assertThat(rocmSlices(trace))
                .containsExactly("hipMemcpy", "CopyHostToDevice", "ncclAllReduce", "hipModuleLaunchKernel", KERNEL);
    }

    @Test
    void aDelayedRecordingStillKnowsTheNamesOfKernelsAndThreads() throws Exception {
        Trace trace = steps("allocate", "sleep 1500", "launch")
                .set("trace_delay", 0.5)
                .set("enable_categories", "rocm_hip_api,rocm_kernel_dispatch")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices("hipLaunchKernel").on("main").one().targets().names())
                .containsExactly(KERNEL);
    }

    @Test
    void aRangeCanBeASelectedRegion() throws Exception {
        Trace trace = steps(
                        "copy",
                        "begin before",
                        "end before",
                        "push chosen",
                        "push inner",
                        "pop",
                        "begin inside",
                        "launch",
                        "end inside",
                        "pop",
                        "all_reduce",
                        "start chosen",
                        "allocate",
                        "stop",
                        "mark after")
                .set("selected_regions", "chosen")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices().inCategory("user").names()).containsExactly("inside");
        assertThat(rocmSlices(trace))
                .containsExactly("chosen", "inner", "hipLaunchKernel", KERNEL, "chosen", "hipMalloc");
    }

    @Test
    void eachKernelHasItsCountersAsArguments() throws Exception {
        Run run = steps("launch", "all_reduce")
                .set("rocm_domains", "hip_runtime_api")
                .set("rocm_events", "SQ_WAVES:device=1,FETCH_SIZE:device=1,GRBM_COUNT:device=1,SQ_WAVS,X:device=2")
                .run()
                .succeeded();

        Trace trace = run.trace();
        assertThat(trace.slices(KERNEL)).hasSize(2);
        assertThat(trace.slice("hipLaunchKernel").targets().one().args())
                .contains(
                        entry("SQ_WAVES", 150 * 11.0),
                        entry("FETCH_SIZE", 150 * 13.0),
                        entry("grid_size", "3000000000x12x6"));
        assertThat(trace.slice("hipModuleLaunchKernel").targets().one().args())
                .containsOnlyKeys("corr_id", "workgroup_size", "grid_size");
        assertThat(Runtimes.refusals(run))
                .satisfiesExactly(
                        line -> assertThat(line).contains("SQ_WAVS", "GPU 0 does not have it; the nearest is SQ_WAVES"),
                        line -> assertThat(line).contains("GRBM_COUNT", "exceeds the hardware"),
                        line -> assertThat(line).contains("X:device=2", "no such device"));
    }

    @Test
    void sampledCountersAreTracks() throws Exception {
        Run run = steps("sleep 200", "allocate", "await GPU FETCH_SIZE [1]")
                .set("rocm_domains", "")
                .set("gpu_perf_counters", "SQ_WAVES,FETCH_SIZE")
                .run()
                .succeeded();

        Trace trace = run.trace();
        assertThat(trace.counter("GPU SQ_WAVES [0] (S)")).containsOnly(150.0);
        assertThat(trace.counter("GPU SQ_WAVES [1] (S)")).containsOnly(150 * 11.0);
        assertThat(trace.counter("GPU FETCH_SIZE [1] (S)")).containsOnly(150 * 13.0);
        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("FETCH_SIZE", "GPU 0 does not have it");
    }

    @Test
    void availListsTheCountersOfEachGpu() throws Exception {
        Run run = java().withoutAgent()
                .env("LD_LIBRARY_PATH", standIn(standIns, "-DCOMPLETE"))
                .command("-jar", Jvm.AGENT_JAR.toString(), "avail", "-H", "--csv", "-r", "device=")
                .run()
                .succeeded();

        assertThat(run.stdout().lines().filter(line -> line.contains("device=")))
                .hasSize(5)
                .endsWith("FETCH_SIZE:device=1,Counts things");
    }

    @Test
    void aBurstIsDrawnOrCountedThoughItMayOverflowTheRing() throws Exception {
        int launches = 100_000;
        Trace trace = steps("allocate", "launch_many " + launches)
                .set("rocm_domains", "kernel_dispatch")
                .set("buffer_memory_mb", 1)
                .set("use_sampling", "off")
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices(KERNEL).size() + trace.droppedEvents()).isEqualTo(launches);
    }

    @ParameterizedTest
    @CsvSource({
        "version, is version 2.4.1, false",
        "locked, has started already, false",
        "size, a record of 24 bytes, true",
        "no_rccl, cannot trace RCCL_API, true"
    })
    void aFaultGetsOneLineAndTheRestGoesOn(String fault, String reason, boolean callsGoOn) throws Exception {
        Run run = steps("begin work", "launch", "launch")
                .env("FAULT", fault)
                .run()
                .succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains(reason);
        assertThat(run.trace().slices("work")).hasSize(1);
        assertThat(run.trace().slices("hipLaunchKernel")).hasSize(callsGoOn ? 2 : 0);
    }

    @Test
    void aMissingSymbolGetsOneLine() throws Exception {
        Run run = steps("launch")
                .env("LD_LIBRARY_PATH", standIn(standIns, "-DWITHOUT_FORCE_CONFIGURE"))
                .run()
                .succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("has no rocprofiler_force_configure");
    }

    private static List<String> rocmSlices(Trace trace) {
        return trace.slices().stream()
                .filter(slice -> slice.category().startsWith("rocm"))
                .sorted(Comparator.comparingLong(Slice::start))
                .map(Slice::name)
                .toList();
    }

    private Jvm steps(String... steps) throws Exception {
        return launch(Steps.class).command(steps);
    }

    private Jvm launch(Class<?> program) throws Exception {
        return Runtimes.launch(java(), program, Runtimes.jarOf(Function.class))
                .env("LD_LIBRARY_PATH", standIn(standIns, "-DCOMPLETE"))
                .set("rocm_domains", ALL_DOMAINS);
    }

    /** Returns the folder that holds the library. {@code -Dsdk.flags} can put AMD's own headers on the include path. */
    static Path standIn(Path parent, String variant) throws Exception {
        Path library = Files.createDirectories(parent.resolve(variant)).resolve(LIBRARY);
        if (!Files.exists(library)) {
            List<String> flags = new ArrayList<>(
                    List.of(System.getProperty("sdk.flags", "-O1").split(" ")));
            // The real library depends on the C++ library, in which the agent finds its demangler.
            flags.addAll(List.of(variant, "-I" + Runtimes.SOURCES.resolve("c"), "-Wl,--no-as-needed", "-lstdc++"));
            Runtimes.compile("gcc", "sdk_stand_in.c", library, flags.toArray(String[]::new));
        }
        return library.getParent();
    }
}
