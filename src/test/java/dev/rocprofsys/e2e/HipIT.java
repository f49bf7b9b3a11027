package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Function;
import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls go to the real runtime. Kernels and copies need a GPU, so they come from a stand-in built on AMD's headers. */
class HipIT extends EndToEnd {
    private static final String ALL_DOMAINS = "hip_runtime_api,kernel_dispatch,memory_copy";

    @TempDir
    static Path standIns;

    static class Calling {
        public static void main(String[] args) {
            try (Region region = Profiler.region("work")) {
                call("hipGetDeviceCount", (Object) new int[1]);
                call("hipMalloc", new long[1], 12_345L);
                call("hipMemcpy", new byte[8], new byte[8], 8L, 0);
                call("hipModuleLaunchKernel", null, 4, 3, 2, 64, 1, 1, 256, null, null, null);
                call("hipDeviceSynchronize");
            }
        }

        private static void call(String function, Object... arguments) {
            System.out.println(Function.getFunction("libamdhip64.so", function).invokeInt(arguments));
        }
    }

    @Test
    void callsOfTheRealRuntimeAreSlicesOnTheCallingThread() throws Exception {
        Jvm jvm = Runtimes.launch(java(), Calling.class, Runtimes.jarOf(Function.class))
                .env("LD_LIBRARY_PATH", Runtimes.require("hip/lib"))
                .set("rocm_domains", ALL_DOMAINS);

        Run run = jvm.run().succeeded().behavedLike(jvm.withoutAgent().run());

        Slices calls = run.trace().slices().inCategory("rocm_hip_api").on("main");
        assertThat(calls.names())
                .containsExactly(
                        "hipGetDeviceCount", "hipMalloc", "hipMemcpy", "hipModuleLaunchKernel", "hipDeviceSynchronize");
        assertThat(calls).allMatch(call -> call.parent().name().equals("work"));
        assertThat(calls.get(1).longArg("size")).isEqualTo(12_345);
        assertThat(calls.get(2).args()).contains(entry("sizeBytes", 8L), entry("kind", 0L));
        assertThat(calls.get(3).args())
                .contains(entry("gridDim", "4x3x2"), entry("blockDim", "64x1x1"), entry("sharedMemBytes", 256L));
        assertThat(run.metadata().getAsJsonObject("hip").get("version").getAsString())
                .isEqualTo("6.3");
        assertThat(Runtimes.refusals(run)).isEmpty();
    }

    static class Launching {
        public static void main(String[] args) {
            Function.getFunction("libamdhip64.so", "copy_and_launch").invokeVoid(new Object[0]);
            Profiler.mark("done");
        }
    }

    @Test
    void anArrowLeadsFromEachLaunchToItsWork() throws Exception {
        Trace trace = launching().run().succeeded().trace();

        Slice launch = trace.slice("hipLaunchKernel");
        Slice kernel = launch.targets()
                .inCategory("rocm_kernel_dispatch")
                .on("GPU Kernel Dispatch [2] Queue 5")
                .one();
        assertThat(launch.args())
                .contains(entry("numBlocks", "64x2x1"), entry("dimBlocks", "256x1x1"), entry("sharedMemBytes", 128L));
        assertThat(kernel.name()).isEqualTo("saxpy(int, float, float const*, float*)");
        assertThat(kernel.duration()).isEqualTo(20 * MILLISECOND);
        assertThat(kernel.start()).isGreaterThan(launch.start() + 4 * MILLISECOND);
        assertThat(kernel.end()).isLessThan(launch.end());
        assertThat(kernel.longArg("corr_id")).isEqualTo(launch.longArg("corr_id"));

        Slice copy = trace.slice("hipMemcpy")
                .targets()
                .inCategory("rocm_memory_copy")
                .one();
        assertThat(copy.name()).isEqualTo("CopyHostToDevice");
        assertThat(copy.longArg("bytes")).isEqualTo(5_000_000_000L);

        assertThat(trace.slices("f"))
                .as("a graph's kernels, which overlap")
                .hasSize(2)
                .allMatch(node -> node.depth() == 0);
        assertThat(trace.slice("hipGraphLaunch").targets()).hasSize(1);
    }

    @Test
    void kernelsStayWithTheirLaunchOnAMachineThatHasSlept() throws Exception {
        String[] anHourAsleep = {"unshare", "--map-root-user", "--time", "--boottime", "3600", "--fork"};
        Run possible =
                java().withoutAgent().through(anHourAsleep).command("-version").run();
        assumeTrue(possible.exitCode() == 0, "Needs a time namespace: " + possible.stderr());

        Trace trace = launching().through(anHourAsleep).run().succeeded().trace();

        Slice launch = trace.slice("hipLaunchKernel");
        assertThat(launch.targets().one().start()).isBetween(launch.start() + 4 * MILLISECOND, launch.end());
    }

    @ParameterizedTest
    @CsvSource({
        "hip_runtime_api, rocm_hip_api",
        "kernel_dispatch, rocm_kernel_dispatch",
        "memory_copy, rocm_memory_copy"
    })
    void aDomainRecordsOnlyItsOwnCategory(String domain, String category) throws Exception {
        Trace trace = launching().set("rocm_domains", domain).run().succeeded().trace();

        assertThat(trace.slices().stream().map(Slice::category).filter(name -> name.startsWith("rocm")))
                .containsOnly(category);
    }

    @Test
    void recordsWithoutTimesAreCounted() throws Exception {
        Trace trace = launching().env("FAULT", "times").run().succeeded().trace();

        assertThat(trace.droppedEvents()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource({"version, is version 9.1", "status, returned 3", "hang, did not answer"})
    void aFaultyRuntimeGetsOneLine(String fault, String reason) throws Exception {
        assertGoesOnWithoutHip(launching().env("FAULT", fault), reason);
    }

    @Test
    void aMissingSymbolGetsOneLine() throws Exception {
        Jvm jvm = launching().env("LD_LIBRARY_PATH", standIn(standIns, "-DWITHOUT_HOOK"));

        assertGoesOnWithoutHip(jvm, "has no hipRegisterTracerCallback");
    }

    @Test
    void anUnusableTemporaryFolderGetsOneLine() throws Exception {
        Run run = java(Hello.class)
                .options("-Djava.io.tmpdir=" + Files.createFile(folder.resolve("file")))
                .set("rocm_domains", ALL_DOMAINS)
                .run();

        assertThat(run.exitCode()).isZero();
        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("HIP", "jna.tmpdir");
    }

    @ParameterizedTest
    @CsvSource({"rocm_events, SQ_WAVES", "gpu_perf_counters, SQ_WAVES", "rocm_domains, rccl_api"})
    void whatOnlyTheSdkGivesGetsOneLine(String setting, String value) throws Exception {
        Run run = java(Hello.class).set(setting, value).run().succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("need rocprofiler-sdk");
    }

    private static void assertGoesOnWithoutHip(Jvm jvm, String reason) throws Exception {
        Run run = jvm.run().succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("HIP", reason);
        assertThat(run.trace().slices().names()).contains("done").doesNotContain("hipMemcpy");
    }

    private Jvm launching() throws Exception {
        return Runtimes.launch(java(), Launching.class, Runtimes.jarOf(Function.class))
                .env("LD_LIBRARY_PATH", standIn(standIns, "-DCOMPLETE"))
                .set("rocm_domains", ALL_DOMAINS);
    }

    /** Returns the folder that holds the library. */
    static Path standIn(Path parent, String variant) throws Exception {
        Path library = Files.createDirectories(parent.resolve(variant)).resolve("libamdhip64.so");
        if (!Files.exists(library)) {
            Runtimes.compile(
                    "g++",
                    "hip_stand_in.cpp",
                    library,
                    variant,
                    "-D__HIP_PLATFORM_AMD__",
                    "-I" + Runtimes.require("trixie/usr/include"),
                    "-I" + Runtimes.require("clr/rocclr"),
                    "-I" + Runtimes.require("clr/hipamd/src"));
        }
        return library.getParent();
    }
}
