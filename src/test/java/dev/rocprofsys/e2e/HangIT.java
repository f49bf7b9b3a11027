package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Hangs;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class HangIT extends EndToEnd {
    private static final Map<String, String> WAITS = Map.of(
            "has the lock", "synchronized",
            "has the monitor", "ReentrantLock.lock",
            "reader", "socket read",
            "acceptor", "socket accept",
            "taker", "ArrayBlockingQueue.take",
            "sleeper", "Thread.sleep");

    @Test
    @Tag("clock")
    void aSecondLaterAKillLeavesEachWaitWithItsOwner() throws Exception {
        Run run = java(Hangs.class, "1000").runUntil("hanging", ProcessHandle::destroyForcibly);

        assertThat(waitsIn(Trace.loadUnfinished(run.traceFile()))).allMatch(Slice::isOpen);
    }

    @Test
    void anAttachFindsTheWaitsThatBeganBeforeIt() throws Exception {
        List<Run> recordings = new ArrayList<>();

        java(Hangs.class, "100")
                .withoutAgent()
                .options("-XX:+EnableDynamicAgentLoading")
                .runUntil("hanging", program -> {
                    recordings.add(attachTo(program));
                    program.destroyForcibly();
                });

        Trace trace = recordings.get(0).succeeded().trace();
        assertThat(waitsIn(trace)).allSatisfy(wait -> assertThat(wait.args()).containsEntry("unfinished", true));
        long idleTid = trace.slices("Thread.run").on("idle").one().track().tid();
        assertThat(trace.slices("thread times").withArg("tid", idleTid))
                .anyMatch(times -> times.args().containsKey("idle_ns"));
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
