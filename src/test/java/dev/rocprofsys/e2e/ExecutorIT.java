package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rocprofsys.e2e.programs.Pools;
import dev.rocprofsys.perfetto.testing.Slice;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutorIT extends Scenarios {
    ExecutorIT() {
        super(Pools.class);
    }

    @ParameterizedTest
    @CsvSource({"kind, 15", "invokeAll, 6", "completion service, 2"})
    void eachRunHasItsSubmissionAndQueueWait(String mark, int runs) {
        assertThat(tasksAround(mark)).hasSize(runs).allSatisfy(Scenarios::assertQueuedSinceItsSubmission);
    }

    @Test
    void invokeAnyRunsAtLeastOneTaskInEachPool() {
        assertThat(tasksAround("invokeAny")).hasSizeBetween(2, 6).allSatisfy(Scenarios::assertQueuedSinceItsSubmission);
    }

    @Test
    void bulkCallsAreNamedForTheUsersCode() {
        assertThat(tasksOf("bulk").names()).isNotEmpty().allMatch(name -> name.startsWith("task Pools.lambda$bulk$"));
    }

    @Test
    void poolsAreNamedAfterTheirThreads() {
        assertThat(during("kinds").named("submit").stream()
                        .map(submit -> submit.stringArg("pool").replaceAll("-\\d+$", "-N"))
                        .distinct())
                .containsExactly("pool-N", "ThreadPoolExecutor", "single", "ForkJoinPool-N", "db");
    }

    @Test
    void aScheduledTaskQueuesFromItsDueTime() {
        Slice task = around("delayed");

        long due = task.start() - task.longArg("queue_wait_ns");
        assertThat(due - 100 * EndToEnd.MILLISECOND)
                .isBetween(trace.slice("scheduling").start(), submissionOf(task).start());
    }

    @Test
    void eachPeriodicRunIsSubmittedByTheOneBefore() {
        List<Slice> ticks = tasksAround("tick");

        assertThat(ticks).hasSize(4);
        assertThat(submissionOf(ticks.get(0)).track().name()).isEqualTo("main");
        for (int i = 1; i < ticks.size(); i++) {
            assertThat(submissionOf(ticks.get(i)).parent()).isEqualTo(ticks.get(i - 1));
        }
        assertThat(ticks.get(3).stringArg("exception")).isEqualTo("java.lang.IllegalStateException");
    }

    @Test
    void aRefusedTaskRunsOnItsCaller() {
        assertThat(origins("caller runs")).containsExactly("refused", "queued");
        assertThat(tasksAround("caller runs").get(0).track().name()).isEqualTo("main");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rejected", "removed", "cancelled", "discarded"})
    void aSubmissionThatCameToNothingLeavesNoArrow(String mishap) {
        assertThat(origins(mishap)).containsExactly("again");
        assertThat(tasksOf(mishap).startingWith("task Play.")).hasSize(1);
    }

    @Test
    void aNewWorkersTaskPassesTheQueue() {
        assertThat(origins("growing")).containsExactly("passes the queue", "queued");
    }

    @Test
    void oneRunnableKeepsItsPoolsApart() {
        assertThat(tasksAround("two pools"))
                .extracting(
                        task -> task.track().name(), task -> submissionOf(task).stringArg("pool"))
                .containsExactly(tuple("quick", "quick"), tuple("slow", "slow"));
    }

    @Test
    void oneRunnableFromManyThreadsHasAnArrowForEachRun() {
        assertThat(tasksOf("manySubmitters")).hasSize(8000).allSatisfy(Scenarios::assertQueuedSinceItsSubmission);
    }

    @Test
    void aFailureIsItsExceptionsClass() {
        assertThat(tasksOf("failures"))
                .hasSize(3)
                .allSatisfy(
                        task -> assertThat(task.args()).containsEntry("exception", "java.lang.ArithmeticException"));
        assertThat(tasksOf("kinds")).noneMatch(task -> task.args().containsKey("exception"));
    }

    @Test
    void theApiBridgesOtherQueues() {
        Slice handOff = during("ownQueue").on("main").inCategory("user").one();

        assertThat(handOff.targets().one().track().name()).isEqualTo("consumer");
    }

    @Test
    void idleWorkersDrawNothing() {
        assertThat(trace.slices().on("idle").names()).containsExactly("Thread.run");
    }

    private List<Slice> tasksAround(String mark) {
        return trace.slices(mark).inCategory("user").stream().map(Slice::parent).toList();
    }

    /** For each run, the region in which it was submitted. */
    private List<String> origins(String mark) {
        return tasksAround(mark).stream()
                .map(task -> submissionOf(task).parent().name())
                .toList();
    }
}
