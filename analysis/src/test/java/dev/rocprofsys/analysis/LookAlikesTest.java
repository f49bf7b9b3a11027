package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.finding.Finding.Kind;
import dev.rocprofsys.analysis.finding.Verdict;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary habits of programs that resemble a fault, or could hide one. Each run takes two seconds. */
class LookAlikesTest extends Sketched {
    private final Row main = sketch.program("app", 0, 2000);

    @Test
    void aPeriodicJobEndsNoSoonerForQuickerRuns() throws IOException {
        Row timer = main.thread("timer");
        Span submission = main.instant("task", "submit", 0.1).with("pool", "timer");
        Span run = null;
        for (int time = 70; time < 2000; time += 100) {
            run = timer.slice("task", "task Job", time, time + 29.9)
                    .with("queue_wait_ns", 50_000)
                    .after(submission);
            timer.sleep(time + 0.1, time + 29.5, "a.Job.run", "a.Job.poll", "a.Db.call:9");
            submission =
                    time < 1900 ? timer.instant("task", "submit", time + 29.8).with("pool", "timer") : null;
        }
        main.waitAt(WaitKind.FUTURE, "Future.get", 1, 2000, run, "a.Main.main");

        assertThat(report().findings()).isEmpty();
        assertThat(report().verdict()).isNotEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void aJobWithAFixedDelayDoesEndSooner() throws IOException {
        Row timer = main.thread("timer");
        Span submission = main.instant("task", "submit", 0.1).with("pool", "timer");
        Span run = null;
        for (int i = 0; i < 20; i++) {
            double from = 100 * i + 10 + (i % 2);
            double to = 100 * i + 100 + (i < 19 ? (i + 1) % 2 : 0);
            run = timer.slice("task", "task Job", from, to - 0.1)
                    .with("queue_wait_ns", 50_000)
                    .after(submission);
            timer.sleep(from + 0.1, to - 0.5, "a.Job.run", "a.Job.poll", "a.Db.call:9");
            submission = i < 19 ? timer.instant("task", "submit", to - 0.2).with("pool", "timer") : null;
        }
        main.waitAt(WaitKind.FUTURE, "Future.get", 1, 2000, run, "a.Main.main");

        assertOnly(Kind.BLOCKED_PATH, 1700, "a.Db.call:9");
    }

    /** The main thread returns before its clocks are first read. */
    @Test
    void aJobThatKeepsTheJvmAliveIsNoHeartbeat() throws IOException {
        Row worker = main.thread("worker");
        main.submit("pool", 0.1, worker, "Job", 0.2, 1999.9);
        for (int time = 0; time < 2000; time += 100) {
            worker.sleep(time + 0.3, time + 99.8, "a.Job.run", "a.Job.store", "a.Db.update:9");
            worker.clocks(time + 99.85, time / 1000.0);
        }

        assertOnly(Kind.BLOCKED_PATH, 1890, "a.Db.update:9");
    }

    @Test
    void aTimerLoopThatKeepsTheJvmAliveIsNoFault() throws IOException {
        Row monitor = main.thread("monitor");
        main.start(monitor, 0.1, 1999.9).with("cpu_ns", 2_000_000);
        for (int time = 0; time < 2000; time += 100) {
            monitor.sleep(time + 0.3, time + 99.8, "a.Monitor.run");
            monitor.clocks(time + 99.85, time / 1000.0);
        }

        assertThat(report().verdict()).isEqualTo(Verdict.PACED);
    }

    @Test
    void aCrowdOfThreadsThatPollIsNoFaultEither() throws IOException {
        Span last = null;
        for (int i = 0; i < 40; i++) {
            Row poller = main.thread("poller-" + i);
            last = main.start(poller, 0.1 + i / 100.0, 1999).with("cpu_ns", 2_000_000);
            for (int time = 0; time < 1950; time += 150) {
                poller.sleep(time + 1, time + 149, "a.Poller.run");
                poller.clocks(time + 149.5, time / 1000.0);
            }
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1, 1999.5, last, "a.Main.main");

        assertThat(report().verdict()).isEqualTo(Verdict.PACED);
    }

    @Test
    void aLibrarysTickerHidesNoFault() throws IOException {
        Row ticker = main.thread("scheduler");
        main.start(ticker, 0.1, 1999);
        for (int time = 0; time < 1990; time += 10) {
            ticker.sleep(time + 0.3, time + 9.9, "org.lib.Wheel.run", "org.lib.Wheel.tick", "org.lib.Wheel.pause");
        }
        main.compute(0, 2000, "a.Main.main", "a.Main.solve:3");

        assertOnly(Kind.SERIAL_PHASE, 1500, "a.Main.solve:3");
    }

    /** The answers come by way of a selector, and the last wait is for that or for a task that it has started. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stoppingAnIdleLoopDoesNotPutItOnThePath(boolean joinsTheLoop) throws IOException {
        Row selector = main.thread("selector");
        Row worker = main.thread("worker");
        Span life = main.start(selector, 0.01, 1999);
        for (int time = 0; time < 1980; time += 20) {
            Span read = selector.submit("pool", time + 19, worker, "Read", time + 19.1, time + 19.3);
            Span stage =
                    worker.slice("task", "task Parse", time + 19.4, time + 19.6).after(read);
            main.waitAt(WaitKind.FUTURE, "Future.get", time + 0.1, time + 19.9, stage, "a.Main.main", "a.Main.quote:7");
            selector.clocks(time + 19.95, time / 100.0)
                    .with("idle_ns", time * 990_000L)
                    .with("select_ns", time * 990_000L);
        }
        Span last = joinsTheLoop ? life : selector.submit("pool", 1990, worker, "Close", 1990.1, 1999);
        main.waitAt(joinsTheLoop ? WaitKind.JOIN : WaitKind.LATCH, "stop", 1995, 2000, last, "a.Main.main");

        assertOnly(Kind.BLOCKED_PATH, 1940, "a.Main.quote:7");
    }

    @Test
    void whatAStoppedServerLeavesRunningHidesNoFault() throws IOException {
        Row acceptor = main.thread("acceptor");
        main.start(acceptor, 0.01, 1990);
        acceptor.waitAt(WaitKind.SOCKET_ACCEPT, "socket accept", 1, 1980, null, "a.Server.run");
        acceptor.start(main.thread("handler"), 1981, 1995);
        for (int time = 0; time < 1980; time += 20) {
            main.sleep(time + 0.1, time + 19.9, "a.Main.main", "a.Main.store", "a.Db.call:9");
        }

        assertOnly(Kind.BLOCKED_PATH, 1940, "a.Db.call:9");
    }

    /** In the second case the stage has time to spare. In the third, the parks may pace a load for a stage that spins. */
    @ParameterizedTest
    @CsvSource({"10.1, a.Ring.publish, true", "8, a.Ring.publish, false", "10.1, a.Load.run, false"})
    void aProducerThatBacksOffWaitsForAStageThatNeverDoes(double busyUntil, String caller, boolean isSlow)
            throws IOException {
        Row stage = main.thread("stage");
        Span life = main.start(stage, 0.01, 1999.9).with("cpu_ns", (long) (199e6 * (busyUntil - 0.1)));
        for (int time = 0; time < 1990; time += 10) {
            park(main, time + 0.1, time + 9.9, "a.Main.main", caller, "a.Ring.pause");
            stage.compute(time + 0.1, time + busyUntil, "a.Stage.run", "a.Stage.enrich:7");
            park(stage, time + busyUntil, time + 9.9, "a.Stage.run", "a.Ring.next", "a.Ring.pause");
            stage.clocks(time + 9.95, (time / 10.0 + 1) * (busyUntil - 0.1));
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1990, 2000, life, "a.Main.main");

        assertThat(report().findings().stream().map(Finding::kind))
                .isEqualTo(isSlow ? List.of(Kind.SLOW_STAGE) : List.of());
    }

    @Test
    void aLoneThreadThatParksBacksOffForNobody() throws IOException {
        Row worker = main.thread("worker");
        Span life = main.start(worker, 0.01, 1999.9).with("cpu_ns", 20_000_000);
        park(worker, 0.1, 1999.8, "a.Job.run", "a.Job.store", "a.Device.write:9");
        main.waitAt(WaitKind.JOIN, "Thread.join", 1, 2000, life, "a.Main.main");

        assertOnly(Kind.BLOCKED_PATH, 1980, "a.Device.write:9");
    }

    @Test
    void aDaemonThatKeepsTheTimeWaitsForNoStage() throws IOException {
        Row clock = main.thread("clock");
        main.start(clock, 0.01, 2000);
        park(clock, 0.1, 1999.8, "a.Clock.run", "a.Clock.tick", "a.Clock.pause");
        main.compute(0, 2000, "a.Main.main", "a.Main.solve:3");
        main.clocks(1999.9, 1999.9);

        assertOnly(Kind.SERIAL_PHASE, 1500, "a.Main.solve:3");
    }

    private static void park(Row thread, double from, double to, String... frames) {
        for (double time = from; time + 1.2 <= to; time += 1.21) {
            thread.waitAt(WaitKind.PARK, "LockSupport.parkNanos", time, time + 1.2, null, frames)
                    .with("timedOut", 1);
        }
    }

    @Test
    void aHeartbeatInAPoolHidesNoFault() throws IOException {
        Row background = main.thread("background");
        main.submit("background", 0.1, background, "Progress", 0.2, 1999.9);
        for (int time = 0; time < 2000; time += 200) {
            background.sleep(time + 0.3, time + 199.8, "a.Progress.run");
        }
        main.compute(0, 2000, "a.Main.main", "a.Main.solve:3");

        assertOnly(Kind.SERIAL_PHASE, 1500, "a.Main.solve:3");
    }

    @Test
    void theMethodThatWritesTheTasksMaySleepThroughAHelper() throws IOException {
        Row worker = main.thread("worker");
        for (int time = 0; time < 2000; time += 20) {
            main.submit("pool", time + 0.1, worker, "Load.lambda$generate$0", time + 0.2, time + 4)
                    .with("package", "a");
            main.sleep(time + 0.3, time + 19.9, "a.Main.main", "a.Load.generate", "a.Load.pause");
        }

        assertThat(report().verdict()).isEqualTo(Verdict.PACED);
    }

    @Test
    void aLoadMayBeHandedOnWithNotify() throws IOException {
        Row consumer = main.thread("consumer");
        main.start(consumer, 0.01, 2000);
        for (int time = 0; time < 2000; time += 20) {
            main.sleep(time + 0.1, time + 19.7, "a.Main.main");
            Span item = main.instant("pthread", "notify", time + 19.8);
            consumer.waitAt(WaitKind.NOTIFICATION, "Object.wait", time + 2, time + 19.9, item, "a.Ring.next");
        }

        assertThat(report().verdict()).isEqualTo(Verdict.PACED);
    }

    @Test
    void oneSelectMakesNoEventLoop() throws IOException {
        for (int time = 20; time < 2000; time += 20) {
            main.clocks(time + 0.1, time / 100.0).with("idle_ns", 19_000_000).with("select_ns", 19_000_000);
            main.sleep(time + 0.2, time + 19.9, "a.Main.main", "a.Main.store", "a.Db.call:9");
        }

        assertThat(report().findings()).map(Finding::kind).containsExactly(Kind.BLOCKED_PATH);
    }

    @Test
    void threadsThatWaitOnceForALazyValueHaveNoHotLock() throws IOException {
        main.waitAt(WaitKind.SOCKET_READ, "socket read", 1, 1500, null, "a.Model.get", "a.Model.load:9");
        Span unlock = main.instant("pthread", "unlock", 1500.1);
        main.compute(1501, 1990, "a.Main.work");
        for (int i = 1; i <= 3; i++) {
            Row thread = main.thread("user-" + i);
            Span life = main.start(thread, 0.01 * i, 1999);
            thread.waitAt(WaitKind.MONITOR, "synchronized", 2, 1500 + i, unlock, "a.Model.get:4");
            unlock = thread.instant("pthread", "unlock", 1500.1 + i);
            thread.compute(1504, 1999, "a.Main.work");
            if (i == 1) {
                main.waitAt(WaitKind.JOIN, "Thread.join", 1990, 2000, life, "a.Main.main");
            }
        }

        assertOnly(Kind.BLOCKED_PATH, 1500, "a.Model.load:9");
    }

    /** The first case waits for a disk, the second copies from the kernel's cache, and the third also lacks a core. */
    @ParameterizedTest
    @CsvSource({"0.05, 0, true", "1, 0, false", "0.25, 0.75, false"})
    void aReadBlocksOnlyAsFarAsTheClocksStoodStill(double cpu, double runnable, boolean blocks) throws IOException {
        for (int time = 20; time < 2000; time += 20) {
            main.waitAt(WaitKind.FILE_READ, "file read", time - 19, time, null, "a.Main.main", "a.Main.sum:3")
                    .with("path", "data.bin");
            main.clocks(time + 0.1, time * cpu).with("runnable_ns", (long) (time * runnable * 1e6));
        }

        assertThat(report().findings().stream().anyMatch(finding -> finding.kind() == Kind.BLOCKED_PATH))
                .isEqualTo(blocks);
    }

    @Test
    void aPromptIsNoFaultAfterAChildHasRun() throws IOException {
        main.track("Child processes").slice("fork", "process uname", 1, 20);
        main.waitAt(WaitKind.FILE_READ, "file read", 30, 2000, null, "a.Main.main")
                .with("path", "/dev/stdin");

        assertThat(report().verdict()).isEqualTo(Verdict.PACED);
    }
}
