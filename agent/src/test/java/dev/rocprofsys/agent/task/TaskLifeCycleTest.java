package dev.rocprofsys.agent.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.agent.RecordingInMemory;
import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.throttle.Tally;
import dev.rocprofsys.agent.throttle.Throttles;
import dev.rocprofsys.agent.wait.IdleClock;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Track;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the calls that the probes make. The agent ignores its own classes, so the tasks are plain objects of the JDK's. */
class TaskLifeCycleTest {
    private final Object pool = new Object();
    private RecordingInMemory trace;
    private Throttles throttles;
    private TaskKinds kinds;
    private Submissions submissions;
    private Runs runs;
    private ThreadTasks submitter;
    private ThreadTasks worker;
    private ThreadTasks current;

    @BeforeEach
    void wire(@TempDir Path folder) throws IOException {
        trace = new RecordingInMemory(folder);
        Buffers buffers = trace.recording.buffers();
        Tally tally = new Tally(Thread.currentThread());
        throttles = new Throttles(trace.recording, () -> tally);
        kinds = new TaskKinds(buffers.names(), throttles);
        HandOffs handOffs = new HandOffs(buffers.budget(), buffers.losses());
        Pools pools = new Pools(buffers.names(), handOffs, buffers.budget());
        submissions = new Submissions(() -> current, kinds, pools, handOffs);
        runs = new Runs(() -> current, kinds, pools, handOffs, submissions, throttles.ticker);
        submitter = newThread();
        worker = newThread();
    }

    @AfterEach
    void finish() {
        trace.finish();
    }

    @Test
    void futuresKeepTheirArrowsInWhateverOrderTheyRun() {
        Object first = new FutureTask<>(new Thread(), null);
        Object second = new FutureTask<>(new Thread(), null);

        submit(first);
        submit(second);
        run(second);
        run(first);

        assertThat(submissionOfEachRun()).containsExactly(1, 0);
        assertThat(trace.named("task ")).allMatch(task -> task.name().equals("task Thread") && task.depth() == 0);
        assertThat(trace.named("task ")).allMatch(task -> task.args().containsKey("queue_wait_ns"));
    }

    @Test
    void theRunsOfAReusedTaskFollowItsSubmissionsInOrder() {
        Object task = new Object();

        IntStream.range(0, 3).forEach(i -> submit(task));
        IntStream.range(0, 4).forEach(i -> run(task));

        assertThat(submissionOfEachRun()).containsExactly(0, 1, 2, -1);
    }

    @Test
    void aNodeThatHasBeenClearedFromTheQueueTakesItsHandOffAlong() {
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        ThreadPoolExecutor executor = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue);
        Runnable task = new Thread();
        Object node = null;

        current = submitter;
        for (int i = 0; i < 2; i++) {
            queue.clear();
            submissions.begin(task, executor, null);
            queue.add(task);
            node = PrivateField.read(queue, "last");
            submissions.enqueuing(node);
            submissions.finish(true);
        }
        current = worker;
        runs.employ(executor);
        runs.dequeued(node);
        runs.endFetching(task);

        assertThat(submissionOfEachRun()).containsExactly(1);
    }

    @Test
    void aRefusedOrRemovedSubmissionLeavesNothingForALaterRun() {
        Object task = new Object();

        current = submitter;
        submissions.begin(task, pool, null);
        submissions.finish(false);
        submit(task);
        submissions.withdraw(task, pool);
        submit(task);
        run(task);

        assertThat(submissionOfEachRun()).containsExactly(2);
    }

    @Test
    void aCallerThatRunsItsRejectedTaskDoesNotTakeAQueuedOnesArrow() {
        Object task = new Object();

        submit(task);
        submissions.begin(task, pool, null);
        submissions.reject(task);
        assertThat(runs.beginRejected(task)).isTrue();
        runs.end(null);
        run(task);

        assertThat(submissionOfEachRun()).containsExactly(1, 0);
    }

    @Test
    void aNewWorkersFirstTaskPassesTheQueue() {
        Object task = new Object();

        submit(task);
        submissions.begin(task, pool, null);
        submissions.passQueue(task);
        submissions.starting(submitter, Thread.currentThread());
        submissions.finish(true);
        current = worker;
        runs.employ(pool);
        runs.beginFirst(task);
        run(task);

        assertThat(submissionOfEachRun()).containsExactly(1, 0);
    }

    @Test
    void aTaskThatTwoProbesSeeIsOneSliceWithItsException() {
        Object future = new FutureTask<>(new Thread(), null);

        current = worker;
        assertThat(runs.begin(future)).isTrue();
        assertThat(runs.begin(future)).isFalse();
        runs.failed(future, new IllegalStateException());
        runs.end(null);

        assertThat(trace.named("task "))
                .singleElement()
                .matches(task ->
                        "java.lang.IllegalStateException".equals(task.args().get("exception")));
    }

    @Test
    void leavingATaskLeavesWhatWasNotLeftInsideIt() {
        Object task = new Object();

        current = worker;
        runs.begin(task);
        runs.beginInlineStage(new Thread());
        runs.end(null);
        run(task);

        assertThat(trace.named("task ")).map(RecordingInMemory.Drawn::depth).containsExactly(0, 1, 0);
    }

    @Test
    void recordedAndCountedRunsAddUp() {
        int count = 100_000;

        IntStream.range(0, count).forEach(i -> run(new Object()));
        throttles.stop();

        assertThat(trace.counter("task Object (throttled)"))
                .isPositive()
                .isEqualTo(count - trace.named("task ").size());
    }

    @Test
    void aFamiliarFutureIsToldFromOneThatHoldsOtherCode() {
        Object familiar = new FutureTask<>(new Thread(), null);
        TaskKind kind = kinds.of(familiar);
        kinds.familiar.offer(familiar, kind);

        assertThat(kinds.of(new FutureTask<>(new Thread(), null))).isSameAs(kind);
        assertThat(kinds.of(new FutureTask<>(new Thread() {}, null))).isNotSameAs(kind);
    }

    @Test
    void aCountedTaskIsRevealedWhenASliceComesInsideIt() {
        TaskKind kind = kinds.of(pool);
        kind.runs.count();
        kind.runs.count();

        worker.enterCounted(Scope.Role.EXECUTOR_TASK, kind, kind.runs, throttles.ticker.now());
        worker.reveal(System.nanoTime());
        worker.recorder.instant("pthread", "inside", System.nanoTime()).commit();
        worker.leave(Scope.Role.EXECUTOR_TASK);
        throttles.stop();

        assertThat(trace.named("task "))
                .singleElement()
                .matches(task -> task.args().containsKey("approximate"));
        assertThat(trace.named("inside")).map(RecordingInMemory.Drawn::depth).containsExactly(1);
        assertThat(trace.counter("task Object (throttled)")).isOne();
        assertThat(trace.counter("task Object (throttled time)"))
                .as("a revealed task is no fair sample")
                .isZero();
    }

    private ThreadTasks newThread() {
        Recorder recorder = trace.recording.buffers().newRecorder(Track.named("thread"));
        return new ThreadTasks(recorder, kinds, throttles.ticker, new IdleClock());
    }

    private void submit(Object task) {
        current = submitter;
        assertThat(submissions.begin(task, pool, null)).isTrue();
        submissions.finish(true);
    }

    private void run(Object task) {
        current = worker;
        runs.employ(pool);
        runs.beginFetching();
        runs.endFetching(task);
        runs.endFetched(null);
    }

    /** The index of the submission that each run's arrow comes from, or -1. The submitter's own runs come first. */
    private List<Integer> submissionOfEachRun() {
        List<List<Long>> arrows = trace.named("submit").stream()
                .map(RecordingInMemory.Drawn::arrowsOut)
                .toList();
        return trace.named("task ").stream()
                .map(task -> arrows.indexOf(task.arrowsIn()))
                .toList();
    }
}
