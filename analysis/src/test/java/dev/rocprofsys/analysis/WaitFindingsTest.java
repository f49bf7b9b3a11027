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
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults that only the waits and their arrows show. Each run takes two seconds. */
class WaitFindingsTest extends Sketched {
    private final Row main = sketch.program("app", 0, 2000);

    @Test
    void aSlowSinkGainsOnlyUpToTheStageBeforeIt() throws IOException {
        Row sink = main.thread("sink");
        Span life = main.start(sink, 0.01, 2000);
        for (int time = 0; time < 2000; time += 20) {
            sink.sleep(time + 0.1, time + 19.9, "a.Sink.run", "a.Sink.store:4", "a.Db.call:9");
            if (time < 1980) {
                Span signal = sink.instant("pthread", "signal", time + 19.95);
                main.waitAt(WaitKind.CONDITION, "ArrayBlockingQueue.put", time + 5, time + 20, signal, "a.Main.main");
            }
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1985, 2000, life, "a.Main.main");

        assertOnly(Kind.SLOW_STAGE, 1500, "a.Db.call:9");
        assertThat(report().findings().get(0).confirm()).contains("causal", "'^a.Sink.store$'");
    }

    @Test
    void shortWaitsThatWereOnlySummedLeadToTheStageToo() throws IOException {
        Row encoder = main.thread("encoder").compute(0, 2000, "a.Encoder.encode:7");
        main.start(encoder, 0.01, 2000);
        for (int time = 0; time < 2000; time += 50) {
            main.summedWaits(WaitKind.CONDITION, "ArrayBlockingQueue.put", time, time + 49.9, 45, "a.Main.main")
                    .with("waker_tid", encoder.tid());
        }

        assertOnly(Kind.SLOW_STAGE, 2000 - 2200 / CORES, "a.Encoder.encode:7");
        assertThat(report().criticalThreads().get(0).name()).isEqualTo("encoder");
    }

    @Test
    void aStrayWaitDoesNotHideAStageThatEndsEarly() throws IOException {
        Row reader = main.thread("reader");
        main.start(reader, 0.01, 1000);
        for (int time = 0; time < 1000; time += 20) {
            reader.sleep(time + 0.1, time + 19.9, "a.Reader.run", "a.Reader.read:4", "a.Net.fetch:9");
            Span signal = reader.instant("pthread", "signal", time + 19.95);
            main.waitAt(WaitKind.CONDITION, "ArrayBlockingQueue.take", time + 1, time + 20, signal, "a.Main.main");
        }
        main.summedWaits(WaitKind.CONDITION, "Condition.await", 0, 1999, 0.1, "a.Main.main")
                .with("waker_tid", reader.tid());

        assertThat(report().findings()).first().extracting(Finding::kind).isEqualTo(Kind.SLOW_STAGE);
    }

    @Test
    void permitsThatPeersGiveBackAreALimitedResource() throws IOException {
        takeTurns(
                WaitKind.SEMAPHORE,
                "Semaphore.acquire",
                (thread, time) -> thread.sleep(time + 0.5, time + 19.5, "a.Api.run", "a.Api.fetch", "a.Http.get"));

        assertOnly(Kind.LIMITED_RESOURCE, 1500, "a.Api.enter:3");
        assertThat(report().findings().get(0).evidence())
                .contains("about 1 held it", "sleeping in Http.get < Api.fetch");
    }

    @Test
    void aLockNamesItsHolder() throws IOException {
        takeTurns(
                WaitKind.LOCK,
                "ReentrantLock.lock",
                (thread, time) -> thread.compute(time, time + 20, "a.Cache.rebuild"));

        assertOnly(Kind.HOT_LOCK, 1500, "a.Api.enter:3");
        assertThat(report().findings().get(0).evidence()).contains("computing in Cache.rebuild");
    }

    @Test
    void whatAHolderDoesBetweenItsHoldsIsLeftOut() throws IOException {
        takeTurns(WaitKind.LOCK, "ReentrantLock.lock", (thread, time) -> {
            thread.compute(time, time + 10, "a.Json.parse");
            thread.compute(time + 10, time + 20, "a.Api.enter:4", "a.Cache.rebuild");
        });

        assertThat(report().findings().get(0).evidence()).contains("computing in Cache.rebuild");
    }

    @Test
    void aCycleOfOwnersIsADeadlock() throws IOException {
        List<Row> threads = List.of(main.thread("pay"), main.thread("refund"));
        for (int i = 0; i < 2; i++) {
            main.start(threads.get(i), 1 + i, 2000);
            threads.get(i)
                    .waitAt(WaitKind.MONITOR, "synchronized", 500, 2000, null, "a.Bank.transfer:6")
                    .with("lock", "Account@" + i)
                    .with("owner_tid", threads.get(1 - i).tid())
                    .with("unfinished", 1);
        }

        assertOnly(Kind.DEADLOCK, 1500, "a.Bank.transfer:6");
        assertThat(report().findings().get(0).evidence()).contains("\"pay\" holds Account@1 and waits for Account@0");
    }

    /** There is no cycle if a third thread holds the second lock, or if both waits are for the same lock. */
    @ParameterizedTest
    @CsvSource({"true, 2", "false, 2", "true, 1"})
    void aCycleThatATimeoutEndsIsADeadlockToo(boolean mainHoldsIt, int secondLock) throws IOException {
        Row other = main.thread("refund");
        Span life = main.start(other, 0.01, 1999.9);
        for (int time = 0; time < 2000; time += 200) {
            main.waitAt(WaitKind.LOCK, "ReentrantLock.tryLock", time + 10, time + 199, null, "a.Bank.transfer:6")
                    .with("lock", "ReentrantLock@1")
                    .with("owner_tid", other.tid())
                    .with("timedOut", 1);
            Span unlock = (mainHoldsIt ? main : main.thread("audit")).instant("pthread", "unlock", time + 199.1);
            other.waitAt(WaitKind.LOCK, "ReentrantLock.tryLock", time + 11, time + 199.2, unlock, "a.Bank.transfer:6")
                    .with("lock", "ReentrantLock@" + secondLock);
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1999.5, 2000, life, "a.Main.main");

        if (mainHoldsIt && secondLock == 2) {
            assertOnly(Kind.DEADLOCK, 1890, "a.Bank.transfer:6");
        } else {
            assertThat(report().findings()).map(Finding::kind).doesNotContain(Kind.DEADLOCK);
        }
    }

    /** Both permits come back at the same moment, and so one thread wakes the next two. */
    @Test
    void permitsThatComeBackTogetherMakeNoBarrier() throws IOException {
        List<Row> users =
                IntStream.range(0, 40).mapToObj(i -> main.thread("user-" + i)).toList();
        Span life = null;
        for (int i = 0; i < users.size(); i++) {
            int pair = i / 2;
            int turn = 100 * pair;
            life = main.start(users.get(i), 0.01 * (i + 1), turn + 100);
            if (turn > 0) {
                Span release = users.get(2 * pair - 1).instant("pthread", "unpark", turn - 0.2 + (i % 2) / 100.0);
                users.get(i).waitAt(WaitKind.SEMAPHORE, "Semaphore.acquire", 1, turn, release, "a.User.run:4");
            }
            users.get(i).sleep(turn + 0.5, turn + 99.5, "a.User.run", "a.User.price", "a.Db.query:9");
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1, 2000, life, "a.Main.main");

        assertOnly(Kind.LIMITED_RESOURCE, 1900, "a.User.run:4");
    }

    /** One connection for three users. A helper takes it back and wakes all, and those that come late wait again. */
    @Test
    void aResourceThatAHelperPassesOnIsStillLimited() throws IOException {
        Row helper = main.thread("helper");
        main.start(helper, 0.01, 2000);
        List<Row> users = List.of(main.thread("user-1"), main.thread("user-2"), main.thread("user-3"));
        List<Span> lives =
                users.stream().map(user -> main.start(user, 0.02, 1999.9)).toList();
        for (int turn = 0; turn < 100; turn++) {
            double time = 20 * turn;
            Row holder = users.get(turn % 3);
            holder.sleep(time + 0.1, time + 19.5, "a.User.run", "a.User.price", "a.Db.query:9");
            Span back = holder.instant("pthread", "notify", time + 19.6);
            helper.waitAt(WaitKind.NOTIFICATION, "Object.wait", time + 0.1, time + 19.65, back, "org.pool.Helper.run");
            for (Row user : users) {
                if (user != holder) {
                    Span free = helper.instant("pthread", "notify", time + 19.7 + users.indexOf(user) / 1000.0);
                    user.waitAt(WaitKind.NOTIFICATION, "Object.wait", time + 0.8, time + 19.8, free, "a.User.borrow:4");
                }
            }
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1, 2000, lives.get(0), "a.Main.main");

        assertThat(report().findings()).first().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Kind.LIMITED_RESOURCE);
            assertThat(finding.evidence()).contains("Db.query");
        });
    }

    @Test
    void anEventLoopThatOnlyAwaitsAnotherHidesNoFault() throws IOException {
        Row client = main.thread("client loop");
        Row server = main.thread("server loop");
        main.start(client, 0.01, 2000);
        main.start(server, 0.02, 2000);
        Row asker = main;
        Span answer = null;
        for (int time = 0; time < 2000; time += 20) {
            asker.submit("loops", time == 0 ? 0.1 : time - 0.2, server, "Handle", time + 0.2, time + 19.6);
            server.sleep(time + 0.3, time + 19.4, "a.Handler.lookUp:5");
            answer = server.submit("loops", time + 19.5, client, "Reply", time + 19.7, time + 19.9);
            asker = client;
            long idle = time * 990_000L + 19_500_000;
            client.clocks(time + 19.95, time / 100.0).with("idle_ns", idle).with("select_ns", idle);
            server.clocks(time + 19.95, time / 100.0).with("idle_ns", 1000).with("select_ns", 1000);
        }
        main.waitAt(WaitKind.LATCH, "CountDownLatch.await", 1, 2000, answer, "a.Main.main");

        assertFirst(Kind.BLOCKED_EVENT_LOOP, 1910, "a.Handler.lookUp:5");
    }

    @Test
    void aLockIsPlacedAtItsCallHoweverThreadsGetThere() throws IOException {
        List<Row> threads = List.of(main.thread("pay"), main.thread("refund"));
        for (int i = 0; i < 2; i++) {
            main.start(threads.get(i), 1 + i, 2000);
            String[] stack = {"a.Retry.attempt:2", "a.Route" + i + ".handle:4", "a.Bank.transfer:6"};
            threads.get(i)
                    .waitAt(WaitKind.MONITOR, "synchronized", 500, 2000, null, stack)
                    .with("owner_tid", threads.get(1 - i).tid())
                    .with("unfinished", 1);
        }

        assertOnly(Kind.DEADLOCK, 1500, "a.Bank.transfer:6");
    }

    @Test
    void aTaskThatWaitsForOneBehindItInThePoolIsADeadlock() throws IOException {
        Row worker = main.thread("worker");
        main.submit("pool", 1, worker, "Page", 2, 2000);
        worker.instant("task", "submit", 100).with("pool", "pool").after(main.whole());
        worker.waitAt(WaitKind.FUTURE, "Future.get", 101, 2000, null, "a.Page.render:8");

        assertOnly(Kind.DEADLOCK, 1900, "a.Page.render:8");
    }

    @Test
    void pinnedThreadsQueueForTheirCarrier() throws IOException {
        main.start(main.thread("ForkJoinPool-1-worker-1"), 0.01, 2000);
        Row lane = main.track("Virtual threads");
        Span last = null;
        for (int i = 0; i < 20; i++) {
            last = lane.slice("pthread", "VirtualThread.run", 100 * i + 0.5, 100 * i + 100)
                    .after(main.slice("pthread", "Thread.start", 0.1 + i * 0.01, 0.105 + i * 0.01));
            lane.sleep(100 * i + 0.6, 100 * i + 99.9, "a.Session.refresh:9").with("pinned", 1);
        }
        main.waitAt(WaitKind.JOIN, "Thread.join", 1, 2000, last, "a.Main.main");

        assertOnly(Kind.PINNED_VIRTUAL_THREADS, 1900, "a.Session.refresh:9");
    }

    @Test
    void anEventLoopThatIsNeverFreeIsTheLimitWhileMainSleeps() throws IOException {
        Row loop = main.thread("loop");
        main.start(loop, 0.01, 2000);
        main.sleep(1, 2000, "a.Main.main");
        for (int time = 0; time < 2000; time += 20) {
            loop.sleep(time + 0.5, time + 19.5, "a.Handler.lookUp:5");
            loop.clocks(time + 19.9, time / 40.0)
                    .with("idle_ns", time * 20_000L)
                    .with("select_ns", time * 20_000L);
        }

        assertOnly(Kind.BLOCKED_EVENT_LOOP, 1900, "a.Handler.lookUp:5");
    }

    @Test
    void soIsOneThatWaitsForAScheduledAnswer() throws IOException {
        Row loop = main.thread("loop");
        Row timer = main.thread("timer");
        main.start(loop, 0.01, 2000);
        main.sleep(1, 2000, "a.Main.main");
        for (int time = 0; time < 2000; time += 20) {
            Span answer = timer.slice("task", "task Answer", time + 19.3, time + 19.4)
                    .with("queue_wait_ns", 50_000)
                    .after(loop.instant("task", "submit", time + 0.4).with("pool", "timer"));
            loop.waitAt(WaitKind.STAGE, "CompletableFuture.join", time + 0.5, time + 19.5, answer, "a.Handler.ask:5");
            loop.clocks(time + 19.9, time / 40.0)
                    .with("idle_ns", time * 20_000L)
                    .with("select_ns", time * 20_000L);
        }

        assertOnly(Kind.BLOCKED_EVENT_LOOP, 1900, "a.Handler.ask:5");
    }

    @Test
    void aServersPoolThatGrowsIsNotTheLimitOfItsOwnClient() throws IOException {
        Row acceptor = main.thread("acceptor");
        Row worker = main.thread("worker");
        main.start(acceptor, 0.01, 2000);
        for (int time = 0; time < 2000; time += 20) {
            main.waitAt(WaitKind.SOCKET_READ, "socket read", time + 0.1, time + 20, null, "a.Client.ask:5")
                    .with("peer", "127.0.0.1:8080");
            acceptor.waitAt(WaitKind.SOCKET_ACCEPT, "socket accept", time + 0.3, time + 19.9, null, "a.Server.run");
            // Once, a task is submitted just before its worker is free.
            acceptor.submit("server", time == 1000 ? 999.92 : time + 0.2, worker, "Serve", time + 0.25, time + 19.95);
            worker.sleep(time + 0.3, time + 19.9, "a.Server.answer:9");
        }

        assertThat(report().findings()).map(Finding::kind).containsExactly(Kind.BLOCKED_PATH);
    }

    @Test
    void theCallerOfSystemGcIsNamed() throws IOException {
        Row collector = main.track("GC");
        for (int time = 0; time < 2000; time += 200) {
            main.waitAt(WaitKind.COLLECTION, "System.gc", time + 10, time + 190, null, "a.Reader.close:7");
            collector.slice("jvm", "GC G1", time + 11, time + 189).with("cause", "System.gc()");
        }

        assertOnly(Kind.GC_PRESSURE, 1800, "a.Reader.close:7");
    }

    @Test
    void aLoopThatSleepsBetweenSubmissionsIsLoadAndNoFault() throws IOException {
        Row worker = main.thread("worker");
        for (int time = 0; time < 2000; time += 20) {
            main.submit("pool", time + 0.1, worker, "Request", time + 0.2, time + 4);
            main.sleep(time + 0.3, time + 19.9, "a.Main.main");
        }

        assertThat(report().verdict()).isEqualTo(Verdict.PACED);
        assertThat(report().explanation()).endsWith("in Main.main.");
    }

    @Test
    void aPathThatIsMostlyUnexplainedGetsNoFigures() throws IOException {
        main.region("parse", 0, 600);
        main.waitAt(WaitKind.PARK, "LockSupport.park", 600, 2000, null, "a.Main.await:3");

        assertThat(report().verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(report().scaling()).isEmpty();
        assertThat(report().explanation()).contains("70% of the critical path", "in Main.await");
    }

    @Test
    void spinningIsNoWork() throws IOException {
        main.sleep(0.1, 1, "a.Main.main");
        main.compute(0, 2000, "a.Main.main", "java.lang.Thread.yield");

        assertThat(report().verdict()).isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void timeWithoutACoreIsNotReplayed() throws IOException {
        Row other = main.thread("other");
        main.start(other, 0.01, 2000);
        for (int time = 50; time <= 2000; time += 50) {
            for (Row thread : List.of(main, other)) {
                thread.clocks(time - 0.001, time / 2.0).with("runnable_ns", time * 500_000L);
            }
        }

        assertThat(report().scaling())
                .map(point -> point.cores() + ": " + Math.round(point.wallNs() / 1e7))
                .startsWith("1: 200", "2: 100");
    }

    /** Four threads hold one resource in turn, for 20 ms each. */
    private void takeTurns(WaitKind kind, String call, BiConsumer<Row, Integer> holding) {
        List<Row> threads =
                IntStream.range(0, 4).mapToObj(i -> main.thread("client-" + i)).toList();
        List<Span> lives = IntStream.range(0, 4)
                .mapToObj(i -> main.start(threads.get(i), 0.01 * (i + 1), 1940 + 20 * i))
                .toList();
        main.waitAt(WaitKind.JOIN, "Thread.join", 1, 2000, lives.get(3), "a.Main.main");
        for (int turn = 0; turn < 100; turn++) {
            int time = 20 * turn;
            holding.accept(threads.get(turn % 4), time);
            if (turn > 0) {
                Span release = threads.get((turn - 1) % 4).instant("pthread", "unpark", time - 0.1);
                threads.get(turn % 4).waitAt(kind, call, Math.max(0.1, time - 60), time, release, "a.Api.enter:3");
            }
        }
    }
}
