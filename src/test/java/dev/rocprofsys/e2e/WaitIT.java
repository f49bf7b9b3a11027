package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.rocprofsys.e2e.programs.Waiting;
import dev.rocprofsys.perfetto.testing.Slices;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitIT extends Scenarios {
    WaitIT() {
        super(Waiting.class);
    }

    @Override
    Jvm configure(Jvm jvm) {
        return super.configure(jvm).set("trace_thread_locks", "on");
    }

    @ParameterizedTest
    @CsvSource({
        "join, Thread.join, Thread.run, joined",
        "get, Future.get, task Waiting.lambda, pool-",
        "getFromForkJoin, Future.get, task Waiting.lambda, ForkJoinPool-",
        "forkJoin, ForkJoinTask.join, task Waiting$1, ForkJoinPool-",
        "cancel, Future.get, Future.cancel, main",
        "latch, CountDownLatch.await, CountDownLatch.countDown, main",
        "barrier, CyclicBarrier.await, CyclicBarrier.trip, main",
        "phaser, Phaser.awaitAdvance, Phaser.advance, main"
    })
    void eachWaiterHasAnArrowFromWhatEndedItsWait(String scenario, String wait, String releaser, String thread) {
        Slices waits = during(scenario).named(wait).inCategory("pthread").on("waiter");

        assertThat(waits).hasSize(3).map(this::releaserOf).allSatisfy(source -> {
            assertThat(source.name()).startsWith(releaser);
            assertThat(source.track().name()).startsWith(thread);
        });
    }

    @Test
    void aTaskWakesWhoeverTakesItFromACompletionService() {
        assertThat(releaserOf(trace.slice("CompletionService.take")).name())
                .isEqualTo("task Semaphore.acquireUninterruptibly");
    }

    @Test
    void aChildsEndWakesItsParent() {
        assertThat(releaserOf(trace.slice("Process.waitFor")).name()).isEqualTo("process cat");
    }

    @Test
    void withMoreThreadsThanPartiesEachTripWakesItsOwnGeneration() {
        Slices trips = during("crowdedBarrier").named("CyclicBarrier.trip");

        assertThat(trips).hasSize(3);
        assertThat(trips.stream()
                        .flatMap(trip ->
                                Stream.of(trip.track(), trip.targets().one().track())))
                .doesNotHaveDuplicates();
    }

    @Test
    void aTimeoutAtALockNamesTheOwner() {
        assertThat(during("timeoutAtALock").named("ReentrantLock.tryLock").one().args())
                .containsEntry("timedOut", true)
                .containsEntry("owner", "keeper")
                .containsEntry(
                        "owner_tid",
                        trace.slices("Thread.run").on("keeper").one().track().tid());
    }

    @Test
    void aWaitThatTimesOutHasNoArrow() {
        assertThat(during("timeouts")
                        .on("main")
                        .where(slice -> !slice.isInstant())
                        .names())
                .containsSubsequence(
                        "Thread.join",
                        "CountDownLatch.await",
                        "Future.get",
                        "CyclicBarrier.await",
                        "Phaser.awaitAdvance");
        assertThat(during("timeouts").on("main").named("wake")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"reentrantLock, ReentrantLock", "readWriteLock, ReentrantReadWriteLock", "stampedLock, StampedLock"})
    void onlyContendedLocksAreDrawnWithTheirIdentity(String scenario, String lock) {
        Slices waits = during(scenario).named(lock + ".lock");

        assertThat(waits).extracting(wait -> wait.track().name()).containsExactly("waiter", "waiter", "waiter");
        assertThat(waits.stream().map(wait -> wait.stringArg("lock")).distinct())
                .singleElement(STRING)
                .matches(lock + "@\\p{XDigit}+");
    }
}
