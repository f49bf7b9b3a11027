package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rocprofsys.analysis.measure.Child;
import dev.rocprofsys.analysis.measure.Gpu;
import dev.rocprofsys.analysis.measure.Pool;
import dev.rocprofsys.analysis.measure.Region;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MeasuresTest extends Sketched {
    private final Row main = sketch.program("app", 0, 1000);
    private final Row first = main.thread("first");
    private final Row second = main.thread("second");

    @Test
    void aRegionsWorkLeavesOutItsWaitsAndItsIdleThreadsCount() throws IOException {
        Span region = main.slice("ompt", "parallel A.run", 200, 600).with("parallelism", 4);
        Span root = first.slice("ompt", "task A.run", 200, 600).after(region);
        Span forked = second.slice("ompt", "task A.run", 200, 600).after(root);
        first.await("ForkJoinTask.join", 300, 600, forked);

        assertThat(report().parallelRegions())
                .containsExactly(new Region.Figures(
                        "parallel A.run",
                        1,
                        400_000_000,
                        500_000_000,
                        500 / 1600.0,
                        1 - 125 / 400.0,
                        4,
                        2,
                        100_000_000,
                        400_000_000,
                        false));
    }

    @Test
    void aCallerThatHelpsCountsAsAThread() throws IOException {
        Span region = main.slice("ompt", "parallel A.run", 0, 400).with("parallelism", 1);
        first.slice("ompt", "task A.run", 0, 400)
                .after(main.slice("ompt", "task A.run", 0, 400).after(region));

        assertThat(report().parallelRegions()).singleElement().satisfies(figures -> {
            assertThat(figures.threads()).isEqualTo(2);
            assertThat(figures.efficiency()).isEqualTo(1);
        });
    }

    @Test
    void twoTasksGainFromASecondCoreAndNoMore() throws IOException {
        main.submit("pool", 249.99, first, "Job", 250, 1000);
        main.await("Future.get", 250.01, 1000, main.submit("pool", 250, second, "Job", 250, 1000));

        assertThat(report().serialShare()).isCloseTo(0.25, within(0.001));
        assertThat(report().scaling())
                .map(point -> point.cores() + ": " + millis(point.wallNs()))
                .startsWith("1: 1750", "2: 1000", "4: 1000");
        assertThat(report().maxSpeedup()).isEqualTo(1);
    }

    @Test
    void aPoolHasItsQueueWaitsUtilisationAndBlockedTime() throws IOException {
        main.submit("db", 0, first, "Query", 0, 400);
        main.submit("db", 0, first, "Query", 400, 800);
        main.submit("db", 10, second, "Query", 20, 420);
        second.slice("pthread", "Future.get", 100, 250);

        assertThat(report().pools())
                .containsExactly(new Pool.Figures(
                        "db",
                        3,
                        2,
                        1_200_000_000,
                        0.75,
                        10_000_000,
                        400_000_000,
                        400_000_000,
                        400_000_000,
                        150_000_000,
                        false));
    }

    @Test
    void throttledTasksAreCountedAndMakeTheirPoolPartial() throws IOException {
        main.submit("db", 0, first, "Query", 0, 1);
        main.counter("task Query (throttled)", "", 500, 100, 600, 250);

        assertThat(report().pools())
                .map(pool -> pool.tasks() + " " + pool.partial())
                .containsExactly("251 true");
        assertThat(report().notes()).contains("The throttle only counted 250 runs of task Query.");
    }

    @Test
    void droppedEventsMakeEveryFigurePartial() throws IOException {
        main.submit("db", 0, first, "Query", 0, 1);
        main.instant("rocprofsys", "data loss", 500).with("dropped_events", 7).with("memory_budget", 7);

        assertThat(report().droppedEvents()).isEqualTo(7);
        assertThat(report().partial()).isTrue();
        assertThat(report().pools().get(0).partial()).isTrue();
    }

    @Test
    void pausesComeWithTheSitesThatAllocate() throws IOException {
        Row collector = main.track("GC");
        collector.slice("jvm", "GC G1", 100, 130).with("cause", "Allocation Failure");
        collector.slice("jvm", "GC G1", 300, 310).with("cause", "System.gc()");
        main.sample("alloc", 0, 300, "a.Parser.next:12", "java.util.Arrays.copyOf", "new byte[]");

        assertThat(report().gc().pauseNs()).isEqualTo(40_000_000);
        assertThat(report().gc().mainCause()).isEqualTo("Allocation Failure");
        assertThat(report().gc().allocationSites())
                .map(site -> site.place() + " " + site.type())
                .containsExactly("a.Parser.next:12 byte[]");
    }

    @Test
    void aChildThatNobodyWaitsForIsNotOnThePath() throws IOException {
        main.track("children").slice("fork", "process sleep", 100, 600);

        assertThat(report().childProcesses()).containsExactly(new Child("process sleep", "", 1, 500_000_000, 0));
    }

    @Test
    void ranksMayBeThreads() throws IOException {
        for (int rank = 0; rank < 2; rank++) {
            Row thread = main.thread("rank " + rank);
            thread.slice("mpi", "MPI_Init", 0, 100);
            thread.slice("mpi", "MPI_Barrier", 200 + 500 * rank, 800);
            thread.slice("mpi", "MPI_Finalize", 900, 1000);
        }

        assertThat(report().ranks())
                .map(rank -> rank.name() + ": " + millis(rank.workNs()))
                .containsExactly("rank 0: 200", "rank 1: 700");
    }

    @Test
    void aGpuIsBusyWhileAnyOfItsQueuesIs() throws IOException {
        Row queue = main.track("queue 1");
        queue.slice("rocm_kernel_dispatch", "gemm", 100, 300);
        queue.slice("rocm_kernel_dispatch", "gemm", 700, 800);
        main.track("queue 2").slice("rocm_memory_copy", "copy", 250, 400);

        assertThat(report().gpus())
                .containsExactly(new Gpu("app", 3, 400_000_000, 300_000_000, 1, 300_000_000, "gemm"));
    }

    @Test
    void nativeCodeCountsForItsJavaCallerAndTheJvmsThreadsForTheirKind() throws IOException {
        main.compute(0, 300, "a.Main.main", "java.util.zip.Deflater.deflate", "deflate_slow", "memcpy@@GLIBC_2.14");
        main.thread("C2 CompilerThre").sample("cpu", 0, 200, "thread_start", "Compile::Optimize");

        assertThat(report().hottestMethods())
                .map(method -> method.name() + " " + millis(method.ns()))
                .containsExactly("java.util.zip.Deflater.deflate 300", "(JIT compiler) 200");
    }
}
