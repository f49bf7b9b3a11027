package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against LLVM's libomp. */
class OpenMpIT extends EndToEnd {
    private static final String LIBOMP = "/usr/lib/llvm-14/lib/libomp.so.5";

    static class Calling {
        public static void main(String[] args) throws Exception {
            Function function = Function.getFunction(args[0], args[1]);
            if (args[2].equals("busy")) {
                Thread other = new Thread(() -> {
                    while (true) {
                        function.invokeVoid(new Object[0]);
                    }
                });
                other.setDaemon(true);
                other.start();
                Thread.sleep(300);
                return;
            }
            for (int i = 0; i < 2; i++) {
                function.invokeVoid(new Object[0]);
                Profiler.mark("returned");
                Thread.sleep(100);
            }
            switch (args[2]) {
                case "exit" -> System.exit(3);
                case "halt" -> Runtime.getRuntime().halt(3);
                default -> {}
            }
        }
    }

    @Test
    void aRegionHasATaskOnEachThreadOfItsTeam() throws Exception {
        Run run = calling("clang-14", "fill_cells", "return").run().succeeded();

        Trace trace = run.trace();
        assertTwoRegionsOfThree(trace);
        Slices slices = trace.slices().inCategory("ompt");
        assertThat(slices.named("ompt_work_loop").withArg("count", 1000L)).hasSize(6);
        assertThat(slices.named("ompt_work_single_executor")).hasSize(2);
        assertThat(slices.named("ompt_work_single_other")).hasSize(4);
        assertThat(slices.named("ompt_sync_region_barrier_implicit")).hasSize(12);
        assertThat(slices.named("ompt_sync_region_barrier_explicit")).hasSize(6);
        assertThat(slices.startingWith("ompt_work"))
                .allMatch(work -> work.parent().name().equals("ompt_implicit_task"));
        Slice wait =
                slices.named("ompt_sync_region_barrier_explicit").on("main").get(0);
        assertThat(wait.end() - slices.named("ompt_parallel").get(0).start())
                .as("until the thread that sleeps arrives")
                .isGreaterThan(50 * MILLISECOND);
        assertThat(run.metadata().getAsJsonObject("openmp").get("version").getAsString())
                .contains("LLVM");
        assertThat(Runtimes.refusals(run)).isEmpty();
    }

    @Test
    void codeFromGccIsTracedWhenLibompIsPreloaded() throws Exception {
        Trace trace = calling("gcc", "fill_cells", "return")
                .env("LD_PRELOAD", LIBOMP)
                .run()
                .succeeded()
                .trace();

        assertTwoRegionsOfThree(trace);
        assertThat(trace.slices().startingWith("ompt_sync_region"))
                .isNotEmpty()
                .allMatch(barrier -> barrier.parent().name().equals("ompt_implicit_task"));
    }

    @Test
    void nestedTeamsKeepTheirOwnTasks() throws Exception {
        Trace trace =
                calling("clang-14", "nest_teams", "return").run().succeeded().trace();

        assertThat(trace.slices("ompt_parallel")).hasSize(2 * 200 * 3).allSatisfy(region -> {
            Slice task = region.targets().one();
            assertThat(task.track()).isNotEqualTo(region.track());
            assertThat(task.end()).isLessThanOrEqualTo(region.end());
        });
        assertThat(trace.slices("ompt_implicit_task")).hasSize(2 * 200 * 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"return", "exit", "halt", "busy"})
    void theProgramEndsAsItWouldAlone(String ending) throws Exception {
        Jvm jvm = calling("clang-14", "fill_cells", ending);

        jvm.run().behavedLike(jvm.withoutAgent().run());
    }

    @Test
    void libgompGetsOneLine() throws Exception {
        Run run = calling("gcc", "fill_cells", "return").run().succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("native OpenMP", "libgomp");
        assertThat(run.trace().slices("returned")).hasSize(2);
    }

    @Test
    void offRecordsNothing() throws Exception {
        Run run = calling("clang-14", "fill_cells", "return")
                .set("use_native_ompt", "off")
                .run()
                .succeeded();

        assertThat(run.trace().slices().startingWith("ompt_")).isEmpty();
    }

    @Test
    void theAgentsOwnNativeCallsCauseNoWarning() throws Exception {
        Run run = java(Hello.class).set("use_native_ompt", "on").run();

        run.behavedLike(java(Hello.class).withoutAgent().run());
        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("no OpenMP runtime asked");
    }

    private static void assertTwoRegionsOfThree(Trace trace) {
        assertThat(trace.slices("ompt_implicit_task").withArg("team_size", 3L)).hasSize(6);
        assertThat(trace.slices("ompt_parallel").on("main")).hasSize(2).allSatisfy(region -> {
            assertThat(region.longArg("parallelism")).isEqualTo(3);
            assertThat(region.stringArg("function")).isEqualTo("fill_cells");
            Slices tasks = region.targets().named("ompt_implicit_task").on("OpenMP worker");
            assertThat(tasks).map(task -> task.longArg("thread_num")).containsExactlyInAnyOrder(1L, 2L);
            // The runtime tells a worker of the end only when it next needs that worker.
            assertThat(tasks).allMatch(task -> task.end() <= region.end());
        });
    }

    private Jvm calling(String compiler, String function, String ending) throws Exception {
        Runtimes.require(LIBOMP);
        Path library = Runtimes.compile(compiler, "openmp.c", folder.resolve("libcells.so"), "-fopenmp");
        return Runtimes.launch(java(), Calling.class, Runtimes.jarOf(Function.class))
                .command(library.toString(), function, ending)
                .env("OMP_WAIT_POLICY", "passive")
                .set("use_native_ompt", "on");
    }
}
