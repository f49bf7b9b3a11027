package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.finding.Finding.Kind;
import dev.rocprofsys.analysis.measure.Hotspot;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each run takes two seconds. What its fix would gain follows from the sketch. */
class FindingsTest extends Sketched {
    private final Row main = sketch.program("app", 0, 2000);
    private final List<Row> workers = IntStream.range(0, CORES)
            .mapToObj(i -> main.thread("ForkJoinPool.commonPool-worker-" + i))
            .toList();

    @Test
    void aHealthyProgramGetsNone() throws IOException {
        useAllCores(100, 2000);

        assertThat(report().findings()).isEmpty();
    }

    @Test
    void aServiceWithLittleToDoGetsNone() throws IOException {
        main.sample("wall", 0, 2000, "a.Server.main", PARK);
        for (int time = 0; time < 2000; time += 100) {
            workers.get(0).submit("http", time, workers.get(1), "Request", time + 0.1, time + 30);
        }

        assertThat(report().findings()).isEmpty();
    }

    @Test
    void aSerialPhase() throws IOException {
        main.region("parse", 0, 1200);
        main.compute(0, 1200, "a.Main.main:5", "a.Parser.parse:12", "java.lang.String.split");
        useAllCores(1200, 2000);

        assertOnly(Kind.SERIAL_PHASE, 900, "a.Parser.parse:12");
    }

    @Test
    void aSerialPhaseNamesItsPartsAndSharesTheCoresWithTheCompiler() throws IOException {
        main.compute(0, 1000, "a.Main.main:5", "a.Main.index").compute(1000, 1800, "a.Main.main:6", "a.Main.search");
        main.compute(1800, 2000, "a.Main.main:7");
        main.thread("C2 CompilerThre").sample("cpu", 0, 2000, "Compile::Optimize");

        assertOnly(Kind.SERIAL_PHASE, 1375, "a.Main.main");
        assertThat(report().findings().get(0).evidence()).endsWith("Main.index (50%), Main.search (40%).");
    }

    @Test
    void aProgramThatEndsBeforeItsFirstSampleGetsNone() throws IOException {
        assertThat(report().findings()).isEmpty();
    }

    @Test
    void aSleepCostsAllItsTime() throws IOException {
        main.region("retry", 0, 1200);
        main.sleep(0.1, 1199.9, "a.Client.retry:7", SLEEP);
        useAllCores(1200, 2000);

        assertOnly(Kind.BLOCKED_PATH, 1200, "a.Client.retry:7");
    }

    @Test
    void anUnevenRegion() throws IOException {
        Span region = main.slice("ompt", "parallel A.run", 0, 2000).with("parallelism", CORES);
        for (int i = 0; i < CORES; i++) {
            Span task = workers.get(i)
                    .slice("ompt", "task A.run", 0, i == 0 ? 2000 : 400)
                    .after(region);
            workers.get(i).compute(0, i == 0 ? 2000 : 400, "a.A.row:3");
            if (i == 0) {
                main.await("ForkJoinTask.join", 0.01, 2000, task);
            }
        }

        assertOnly(Kind.UNEVEN_SPLIT, 2000 - 3200 / CORES, "a.A.row:3");
    }

    /** As an actor's are, which has one run at a time on any of the pool's threads. */
    @Test
    void shortTasksThatFollowOneAnotherAreNoUnevenSplit() throws IOException {
        Span task = main.slice("ompt", "parallel Pool.execute", 0, 2000).with("parallelism", CORES);
        for (int i = 0; i < 40; i++) {
            Row worker = workers.get(i % CORES);
            task = worker.slice("ompt", "task Mailbox", 50 * i + 0.01, 50 * i + 50)
                    .after(task);
            worker.compute(50 * i, 50 * i + 50, "a.Planner.plan:3");
        }
        main.await("ForkJoinTask.join", 0.01, 2000, task);

        assertOnly(Kind.SERIAL_PHASE, 1500, "a.Planner.plan:3");
    }

    @Test
    void anUnevenSplitHasOnlyItsPoolsThreads() throws IOException {
        main.submit("pool", 0, workers.get(1), "Job", 0, 400);
        main.await("Future.get", 0.01, 2000, main.submit("pool", 0, workers.get(0), "Job", 0, 2000));
        workers.get(0).compute(0, 2000, "a.Job.call:1");
        for (int i = 0; i < 2; i++) {
            main.thread("C2 CompilerThre").sample("cpu", 0, 2000, "Compile::Optimize");
        }
        assertOnly(Kind.UNEVEN_SPLIT, 800, "a.Job.call:1");
    }

    @Test
    void timeThatWasNotRecordedIsNoSerialPhase() throws IOException {
        useAllCores(0, 500);
        main.counter("CPU User Time (S)", "sec", 0, 0, 50, 0.2, 500, 2);

        assertThat(report().findings()).isEmpty();
        assertThat(report().serialShare()).isLessThan(0.01);
        assertThat(millis(report().unexplainedNs())).isEqualTo(1500);
        assertThat(report().notes()).contains("Nothing was recorded for 1.50 s. Findings leave that time out.");
    }

    @Test
    void aWaitForASemaphoreIsNoHotLock() throws IOException {
        String acquire = "java.util.concurrent.Semaphore.acquire";
        main.compute(0, 2000, "a.Main.main");
        workers.get(0)
                .sample("wall", 0, 2000, "a.Commands.next", acquire, PARK)
                .sample("lock", 0, 2000, "a.Commands.next", acquire, "lock java.util.concurrent.Semaphore$NonfairSync");

        assertThat(report().locks()).isEmpty();
        assertOnly(Kind.SERIAL_PHASE, 1500, "a.Main.main");
    }

    @Test
    void anUnevenSplitBetweenPlainThreads() throws IOException {
        for (int i = 0; i < CORES; i++) {
            int end = i == 0 ? 2000 : 400;
            Span life = workers.get(i)
                    .slice("pthread", "Thread.run", i * 0.1, end)
                    .with("cpu_ns", end * 1_000_000L)
                    .after(main.slice("pthread", "Thread.start", i * 0.1, i * 0.1 + 0.05));
            workers.get(i).compute(0, end, "a.A.row:3");
            if (i == 0) {
                main.await("Thread.join", 1, 2000, life);
            }
        }

        assertOnly(Kind.UNEVEN_SPLIT, 2000 - 3200 / CORES, "a.A.row:3");
    }

    @Test
    void tinyTasks() throws IOException {
        countTinyTasks();
        main.sample("cpu", 0, 1700, "a.Image.render:9", "java.util.concurrent.ThreadPoolExecutor.execute");
        main.sample("cpu", 1700, 2000, "a.Image.render:10");

        assertOnly(Kind.TINY_TASKS, 1700, "a.Image.render:9");
    }

    @Test
    void theAgentsFramesAreNoneOfThePrograms() throws IOException {
        main.sample("cpu", 0, 2000, "a.Main.main", "java.lang.RocprofsysHook.park", "java.util.HashMap.get");
        main.sample("alloc", 0, 2000, "a.Main.main", "dev.rocprofsys.agent.Stacks.take", "new long[]");

        assertThat(report().hottestMethods()).map(Hotspot::name).containsExactly("(rocprof-sys)");
        assertThat(report().gc().allocationSites()).isEmpty();
        assertThat(report().notes()).anyMatch(note -> note.startsWith("Tracing took 100%"));
    }

    @Test
    void aPoolOfSleepersIsBoundOnlyByItsLongestTask() throws IOException {
        queueForOneWorker("db");
        workers.get(0).sample("wall", 0, 2000, "a.Db.query:8", SLEEP);

        assertOnly(Kind.STARVED_POOL, 1900, "a.Db.query:8");
    }

    @Test
    void aPoolThatComputesIsBoundByTheCores() throws IOException {
        queueForOneWorker("db");
        workers.get(0).compute(0, 2000, "a.Db.sort:8");

        assertOnly(Kind.STARVED_POOL, 1500, "a.Db.sort:8");
    }

    @Test
    void blockingInTheCommonPool() throws IOException {
        queueForOneWorker("ForkJoinPool.commonPool");
        workers.get(0).sample("wall", 0, 2000, "a.Web.get:4", "sun.nio.ch.Net.poll");

        assertOnly(Kind.BLOCKED_FORK_JOIN_POOL, 1900, "a.Web.get:4");
    }

    @Test
    void aQueueThatNobodyWaitsForIsNoFault() throws IOException {
        Row background = main.thread("background");
        for (int i = 0; i < 20; i++) {
            main.submit("cleaner", i * 0.001, background, "Clean", 1 + i * 99, 100 + i * 99);
        }
        background.sample("wall", 0, 2000, "a.Cleaner.run", SLEEP);
        useAllCores(1, 2000);

        assertThat(report().findings()).isEmpty();
    }

    @Test
    void garbageCollection() throws IOException {
        useAllCores(0, 2000);
        Row collector = main.track("GC");
        for (int time = 0; time < 2000; time += 200) {
            collector.slice("jvm", "GC G1", time, time + 80);
        }
        workers.get(0).sample("alloc", 0, 2000, "a.Job.box:30", "new java.lang.Long");

        assertOnly(Kind.GC_PRESSURE, 800, "a.Job.box:30");
    }

    @Test
    void samplesThatWeighMoreThanTheRunCostNoMoreThanIt() throws IOException {
        main.track("GC").slice("jvm", "GC G1", 1000, 1500);
        main.sample("alloc", 0, 2000, "a.Job.box:30", "new java.lang.Long");
        main.sample("cpu", 0, 2000, "a.Job.box:30").sample("cpu", 0, 2000, "a.Job.box:30");

        assertFirst(Kind.GC_PRESSURE, 2000, "a.Job.box:30");
    }

    @Test
    void aSlowChild() throws IOException {
        Span life = main.track("children")
                .slice("fork", "process git", 0, 900)
                .after(main.slice("fork", "ProcessBuilder.start", 0, 1).with("command", "git fetch"));
        main.waitAt(WaitKind.PROCESS, "Process.waitFor", 1, 900, life, "a.Git.fetch:6");
        useAllCores(900, 2000);

        assertOnly(Kind.SLOW_CHILD, 900, "a.Git.fetch:6");
        assertThat(report().findings().get(0).evidence()).endsWith("Its command: git fetch");
    }

    @Test
    void aContainersQuota() throws IOException {
        useAllCores(0, 2000);
        main.counter("Container Throttled Time (S)", "s", 0, 5, 1000, 5.3, 2000, 5.6);

        assertThat(report().findings())
                .map(found -> found.kind() + " " + millis(found.costNs()))
                .containsExactly("CPU_THROTTLING 600");
    }

    @Test
    void unevenRanks() throws IOException {
        Row other = sketch.program("app rank 1", 0, 2000).compute(0, 1990, "a.Solver.step:2");
        for (Row rank : List.of(main, other)) {
            rank.slice("mpi", "MPI_Init", 0, 1);
            rank.slice("mpi", "MPI_Barrier", rank == main ? 390 : 1990, 1995);
            rank.slice("mpi", "MPI_Finalize", 1996, 2000);
        }

        assertFirst(Kind.UNEVEN_RANKS, 800, "a.Solver.step:2");
    }

    @Test
    void aGpuThatTakesTurnsWithItsHost() throws IOException {
        Row queue = main.track("queue");
        for (int time = 0; time < 2000; time += 200) {
            queue.slice("opencl", "blur", time + 50, time + 200)
                    .after(main.slice("opencl", "clEnqueueNDRangeKernel", time + 49, time + 50));
            main.slice("opencl", "clFinish", time + 50, time + 200);
        }

        assertOnly(Kind.IDLE_GPU, 450, "blur");
    }

    @Test
    void theCostliestComesFirst() throws IOException {
        Span life = main.track("children").slice("fork", "process git", 0, 1200);
        main.await("Process.waitFor", 0, 1200, life);
        main.region("parse", 1200, 2000);

        assertThat(report().findings()).map(Finding::kind).containsExactly(Kind.SLOW_CHILD, Kind.SERIAL_PHASE);
    }

    private void countTinyTasks() {
        IntStream readings = IntStream.rangeClosed(1, 20).flatMap(i -> IntStream.of(100 * i, 100_000 * i));
        main.counter("task Pixel (throttled)", "", readings.asDoubleStream().toArray());
    }

    private void useAllCores(double from, double to) {
        submitToAll(from, to);
        workers.forEach(worker -> worker.compute(from, to, "a.Job.call:1"));
    }

    private void submitToAll(double from, double to) {
        List<Span> tasks = workers.stream()
                .map(worker -> main.submit("pool", from, worker, "Job", from, to))
                .toList();
        main.await("Future.get", from + 0.01, to, tasks.get(0));
    }

    private void queueForOneWorker(String pool) {
        List<Span> tasks = IntStream.range(0, 20)
                .mapToObj(i -> main.submit(pool, i * 0.001, workers.get(0), "Call", 100 * i, 100 * i + 100))
                .toList();
        main.await("Future.get", 1, 2000, tasks.get(19));
    }
}
