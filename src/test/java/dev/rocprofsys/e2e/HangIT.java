package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.e2e.programs.Hangs;
import dev.rocprofsys.e2e.programs.VirtualHangs;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HangIT extends EndToEnd {
    private static final Map<String, String> WAITS = Map.of(
            "has the lock", "synchronized",
            "has the monitor", "ReentrantLock.lock",
            "reader", "socket read",
            "acceptor", "socket accept",
            "prompt", "file read",
            "taker", "ArrayBlockingQueue.take",
            "sleeper", "Thread.sleep");

    @Test
    @Tag("clock")
    void aSecondLaterAKillLeavesEachWaitWithItsOwner() throws Exception {
        Run run = java(Hangs.class, "1000").runUntil("hanging", ProcessHandle::destroyForcibly);

        Trace trace = Trace.loadUnfinished(run.traceFile());
        assertThat(waitsIn(trace)).allMatch(Slice::isOpen);
        assertThat(trace.slices("file read").on("prompt").one().args()).containsEntry("path", "/dev/stdin");
    }

    @Test
    void anAttachFindsTheWaitsThatBeganBeforeIt() throws Exception {
        Trace trace = attachTo(java(Hangs.class, "100")).trace();

        assertThat(waitsIn(trace)).allSatisfy(wait -> assertThat(wait.args()).containsEntry("unfinished", true));
        long idleTid = trace.slices("Thread.run").on("idle").one().track().tid();
        assertThat(trace.slices("thread times").withArg("tid", idleTid))
                .anyMatch(times -> times.args().containsKey("idle_ns"));
    }

    /** After so many virtual threads, the throttle leaves out nearly all. */
    @ParameterizedTest
    @CsvSource({"0, 0", "200000, 0", "200000, 5000"})
    @EnabledForJreRange(min = JRE.JAVA_21)
    @Tag("clock")
    void virtualThreadsDeadlockWhetherTheyAreRecordedOrNot(String earlierThreads, String idleThreads) throws Exception {
        assertDeadlock(java(VirtualHangs.class, earlierThreads, idleThreads, "1500")
                .runUntil("hanging", ProcessHandle::destroy));
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    @Tag("clock")
    void anAttachFindsVirtualThreadsToo() throws Exception {
        assertDeadlock(attachTo(java(VirtualHangs.class, "0", "0", "0")));
    }

    /** The sleeps are long enough for a search to find some of their threads, and too short to be hangs. */
    static class ShortLivedSleepers {
        @SuppressWarnings("FutureReturnValueIgnored")
        public static void main(String[] args) throws Exception {
            ExecutorService executor = (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            for (int i = 0; i < 2_000_000; i++) {
                executor.submit(i % 50_000 == 49_999 ? () -> nap(args[0]) : () -> 0);
                if (i % 1000 == 0) {
                    executor.submit(() -> 0).get();
                }
            }
            executor.shutdown();
            executor.awaitTermination(1, TimeUnit.MINUTES);
        }

        @SuppressWarnings("ReturnValueIgnored")
        private static int nap(String call) throws InterruptedException {
            if (call.equals("Thread.sleep")) {
                Thread.sleep(380);
            } else {
                new Semaphore(0).tryAcquire(380, TimeUnit.MILLISECONDS);
            }
            return 0;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Thread.sleep", "Semaphore.tryAcquire"})
    @EnabledForJreRange(min = JRE.JAVA_21)
    @Tag("clock")
    void aThreadThatIsFoundInAWaitKeepsAllOfIt(String call) throws Exception {
        Trace trace = java(ShortLivedSleepers.class, call).run().succeeded().trace();

        assertThat(trace.slices(call))
                .hasSize(40)
                .allSatisfy(wait -> assertThat(wait.end() - wait.start()).isGreaterThan(370_000_000L));
    }

    private static void assertDeadlock(Run run) throws IOException {
        assertThat(run.trace().slices("ReentrantLock.lock").withArg("lasting", true))
                .hasSize(2);
        assertThat(Analysis.of(run.traceFile(), share -> {}).report().findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(Finding.Kind.DEADLOCK);
                    assertThat(finding.place().get(0)).contains("VirtualHangs.take");
                });
    }

    private static List<Slice> waitsIn(Trace trace) {
        List<Slice> waits = new ArrayList<>();
        WAITS.forEach((thread, name) -> waits.add(trace.slices(name).on(thread).one()));
        assertThat(waits)
                .allSatisfy(wait ->
                        assertThat(wait.args()).containsEntry("lasting", true).containsKey("stack"));
        Slice forMonitor = trace.slices("synchronized").on("has the lock").one();
        Slice forLock = trace.slices("ReentrantLock.lock").on("has the monitor").one();
        assertThat(forMonitor.args())
                .containsEntry("owner", "has the monitor")
                .containsEntry("owner_tid", forLock.track().tid());
        assertThat(forLock.args())
                .containsEntry("owner", "has the lock")
                .containsEntry("owner_tid", forMonitor.track().tid());
        assertThat(forLock.stringArg("lock")).startsWith("ReentrantLock@");
        assertThat(trace.slices().on("idle").withArg("lasting", true)).isEmpty();
        return waits;
    }

    private Run attachTo(Jvm hanging) throws IOException, InterruptedException {
        List<Run> recordings = new ArrayList<>();
        hanging.withoutAgent().options("-XX:+EnableDynamicAgentLoading").runUntil("hanging", program -> {
            recordings.add(attachTo(program));
            program.destroyForcibly();
        });
        return recordings.get(0).succeeded();
    }

    private Run attachTo(ProcessHandle program) {
        try {
            return java().withoutAgent()
                    .command("-jar", Jvm.AGENT_JAR.toString(), "attach", "-d", "2", Long.toString(program.pid()))
                    .run();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
