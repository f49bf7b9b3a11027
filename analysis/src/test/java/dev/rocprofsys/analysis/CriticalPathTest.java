package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CriticalPathTest extends Sketched {
    private final Row main = sketch.program("app", 0, 1000);
    private final Row first = main.thread("first");
    private final Row second = main.thread("second");

    @Test
    void timeGoesToTheInnermostSliceWithTheLargestFirst() throws IOException {
        main.region("outer", 100, 900);
        main.region("inner", 200, 700);

        assertThat(pathOf(report()))
                .containsExactly(Map.entry("inner", 500), Map.entry("outer", 300), Map.entry("app", 200));
    }

    @Test
    void itFollowsTheTaskThatEndedLast() throws IOException {
        Span slow = main.submit("pool", 100, first, "Slow", 110, 800);
        Span quick = main.submit("pool", 101, second, "Quick", 111, 300);
        main.await("Future.get", 102, 300, quick);
        main.await("Future.get", 300, 820, slow);

        assertPath(Map.of("task Slow", 690, "(queued in pool)", 10, "Future.get", 20, "app", 280));
    }

    @Test
    void aTaskThatWaitedForItsWorkerIsExplainedByTheOneBeforeIt() throws IOException {
        main.submit("pool", 100, first, "Ahead", 100, 600);
        main.await("Future.get", 120, 900, main.submit("pool", 110, first, "Behind", 600, 900));

        assertPath(Map.of("task Ahead", 500, "task Behind", 300, "app", 200));
    }

    @Test
    void aScheduledTaskWaitsForItsTimerAndNotInTheQueue() throws IOException {
        Span task = first.slice("task", "task Later", 610, 900)
                .with("queue_wait_ns", 10_000_000)
                .after(main.instant("task", "submit", 100).with("pool", "timer"));
        main.await("Future.get", 120, 900, task);

        assertPath(Map.of("(scheduled delay)", 500, "(queued in timer)", 10, "task Later", 290, "app", 200));
    }

    @Test
    void aStageFollowsTheLaterOfItsSources() throws IOException {
        Span early = main.submit("pool", 0, first, "Early", 0, 300);
        Span late = main.submit("pool", 1, second, "Late", 1, 700);
        Span both = main.thread("third")
                .slice("task", "task Both", 700, 1000)
                .after(late)
                .after(early);
        main.await("CompletableFuture.join", 2, 1000, both);

        assertPath(Map.of("task Late", 699, "task Both", 300, "app", 1));
    }

    @Test
    void itGoesThroughAJoinedThread() throws IOException {
        Span life =
                first.slice("pthread", "Thread.run", 100, 900).after(main.slice("pthread", "Thread.start", 100, 101));
        first.region("work", 150, 850);
        main.region("meanwhile", 110, 400);
        main.await("Thread.join", 400, 900, life);

        assertPath(Map.of("work", 700, "Thread.run", 100, "app", 200));
    }

    @Test
    void aBackgroundThreadThatIsStoppedAndJoinedDoesNotTakeTheRun() throws IOException {
        Span life = first.slice("pthread", "Thread.run", 0.1, 1000)
                .with("cpu_ns", 1_000_000)
                .after(main.slice("pthread", "Thread.start", 0, 0.1));
        main.region("work", 0.2, 980);
        main.await("Thread.join", 980, 1000, life);

        assertThat(pathOf(report())).isEqualTo(Map.of("work", 980, "Thread.join", 20));
    }

    @Test
    void norDoTasksThatLoopOverAQueue() throws IOException {
        Span loop = main.submit("loops", 0, first, "Loop", 0.1, 800);
        main.submit("loops", 0.01, second, "Loop", 0.1, 995);
        first.sample("wall", 0, 800, "a.Loop.run", PARK);
        second.sample("wall", 0, 990, "a.Loop.run", PARK);
        main.region("work", 0.2, 790);
        main.await("Future.get", 790, 800, loop);

        assertThat(pathOf(report())).isEqualTo(Map.of("work", 790, "Future.get", 10, "app", 200));
    }

    @Test
    void itGoesThroughAChildAndIntoItsTrace() throws IOException {
        Span life = main.track("children")
                .slice("fork", "process java", 100, 900)
                .after(main.slice("fork", "ProcessBuilder.start", 100, 105));
        Row child = sketch.program("child", 200, 850);
        child.whole().after(life);
        child.region("compile", 250, 850);
        main.await("Process.waitFor", 110, 900, life);

        assertPath(Map.of("compile", 600, "child", 50, "process java", 150, "app", 200));
    }

    @Test
    void itGoesThroughAMessageToItsSender() throws IOException {
        Row other = sketch.program("app rank 1", 0, 900);
        other.region("prepare", 0, 700);
        main.slice("mpi", "MPI_Recv", 100, 720);
        main.instant("mpi", "wake", 719.999).after(other.slice("mpi", "MPI_Send", 700, 730));

        assertPath(Map.of("prepare", 700, "MPI_Recv", 20, "app", 280));
    }

    @Test
    void aCollectiveWaitsForTheLastToArrive() throws IOException {
        Row other = sketch.program("app rank 1", 0, 900);
        other.region("late", 0, 800);
        other.slice("mpi", "MPI_Barrier", 800, 810);
        main.slice("mpi", "MPI_Barrier", 100, 810);

        assertPath(Map.of("late", 800, "MPI_Barrier", 10, "app", 190));
    }

    @Test
    void itGoesThroughTheKernelsOfAQueue() throws IOException {
        Row queue = main.track("queue");
        queue.slice("opencl", "blur", 105, 500).after(main.slice("opencl", "clEnqueueNDRangeKernel", 100, 105));
        queue.slice("opencl", "sharpen", 500, 890).after(main.slice("opencl", "clEnqueueNDRangeKernel", 106, 110));
        main.slice("opencl", "clFinish", 110, 900);

        assertPath(Map.of("blur", 395, "sharpen", 390, "clFinish", 10, "clEnqueueNDRangeKernel", 5, "app", 200));
    }

    @Test
    void itFollowsTheProgramsOwnHandOff() throws IOException {
        first.region("produce", 0, 600.5);
        main.instant("user", "takeOver", 601).after(first.instant("user", "handOff", 600));

        assertPath(Map.of("produce", 600, "takeOver", 1, "app", 399));
    }

    @Test
    void aLateTakeOverIsFollowedIfTheThreadWasSeenWaiting() throws IOException {
        first.region("produce", 0, 600.5);
        main.sample("wall", 0, 630, "a.Main.main", PARK);
        main.instant("user", "takeOver", 630).after(first.instant("user", "handOff", 600));

        assertPath(Map.of("produce", 600, "takeOver", 30, "app", 370));
    }

    @Test
    void aPauseBeforeTheProgramIsNoPartOfTheRun() throws IOException {
        main.track("GC").slice("jvm", "GC G1", -200, -190);

        assertPath(Map.of("app", 1000));
    }

    @Test
    void samplesShowThatAwaitTerminationWaitsForTheLastTask() throws IOException {
        main.submit("pool", 100, first, "Job", 100, 900);
        main.sample("wall", 100, 900, "a.Main.main", "java.util.concurrent.ThreadPoolExecutor.awaitTermination", PARK);
        main.compute(900, 1000, "a.Main.main");

        assertPath(Map.of("task Job", 800, "app", 200));
    }

    @Test
    void itEndsWithTheThreadThatOutlivedMain() throws IOException {
        first.slice("pthread", "Thread.run", 100, 990)
                .with("cpu_ns", 890_000_000)
                .after(main.slice("pthread", "Thread.start", 100, 101));
        first.compute(100, 990, "a.Worker.run");

        assertPath(Map.of("Thread.run", 890, "(exiting)", 10, "app", 100));
    }

    @Test
    void whatCannotBeExplainedIsShownAsSuch() throws IOException {
        main.slice("pthread", "Future.get", 100, 400);
        main.region("take", 500, 700);
        main.sample("wall", 500, 700, "a.Main.main", PARK);
        first.region("unrelated", 0, 1000);

        assertPath(Map.of("Future.get", 300, "take", 200, "app", 500));
        assertThat(millis(report().unexplainedNs())).isEqualTo(500);
    }

    @Test
    void onlyTheMethodsOnThePathCount() throws IOException {
        main.await("Future.get", 1, 1000, main.submit("pool", 0, first, "Job", 0, 1000));
        first.compute(0, 600, "a.Job.call", "a.Job.parse").sample("wall", 600, 1000, "a.Job.fetch", SLEEP);
        second.compute(0, 1000, "a.Other.spin");

        assertThat(report().criticalMethods())
                .filteredOn(method -> method.state() != null)
                .map(method -> method.name() + " " + millis(method.ns()) + " " + method.state())
                .containsExactly("a.Job.parse 600 RUNNING", "a.Job.fetch 400 SLEEPING");
    }

    @Test
    void smallCallsCountForTheLargeOneAboveThem() throws IOException {
        for (int i = 0; i < 80; i++) {
            main.compute(
                    10 * i, 10 * i + 10, "a.Main.main", i < 50 ? "a.Main.check" : "a.Main.emit", "a.Rule" + i + ".run");
        }
        main.compute(800, 1000, "a.Main.main", "a.Main.emit", "java.lang.String.format");

        assertThat(report().criticalMethods())
                .map(method -> method.name() + " " + millis(method.ns()))
                .containsExactly("a.Main.check 500", "a.Main.emit 300", "java.lang.String.format 200");
    }

    @Test
    void pausesAndTimeWithoutSamplesGoToNoMethod() throws IOException {
        main.clocks(100, 100);
        main.clocks(400, 100);
        main.clocks(750, 100).with("runnable_ns", 350_000_000);
        main.clocks(1000, 350).with("runnable_ns", 350_000_000);
        main.compute(0, 100, "a.Main.main").compute(900, 1000, "a.Main.main");
        main.track("GC").slice("jvm", "GC G1", 100, 400);
        sketch.program("other", 0, 990).track("GC").slice("jvm", "GC G1", 0, 100);

        assertThat(report().criticalMethods())
                .map(method -> method.name() + " " + millis(method.ns()))
                .containsExactly(
                        "(waiting for a core, or in native code) 350",
                        "(GC pauses) 300",
                        "a.Main.main 200",
                        "(not sampled) 150");
    }

    @Test
    void aRegionsPathIsThatOfItsSlowestInstanceAndCountsTheQueue() throws IOException {
        second.region("request", 10, 20);
        second.region("request", 100, 700);
        main.submit("db", 50, first, "SomeoneElses", 50, 500);
        second.await("Future.get", 111, 700, second.submit("db", 110, first, "Query", 500, 700));

        Analysis analysis = analysis();
        analysis.focusOn("request");

        assertThat(pathOf(analysis.report()))
                .isEqualTo(Map.of("(queued in db)", 390, "task Query", 200, "request", 10));
        assertThat(analysis.report().region().count()).isEqualTo(2);
    }

    private void assertPath(Map<String, Integer> expected) throws IOException {
        assertThat(pathOf(report())).isEqualTo(expected);
    }
}
