package dev.rocprofsys.agent.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.agent.RecordingInMemory;
import dev.rocprofsys.agent.thread.ThreadThrottles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The test refills the throttle itself, so no clock plays a part. */
class ThrottleTest {
    private static final int TOKENS_A_REFILL = 400;

    private final ThreadLocal<Tally> tallies = ThreadLocal.withInitial(() -> new Tally(Thread.currentThread()));
    private RecordingInMemory trace;
    private Throttles throttles;
    private Throttle throttle;

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        trace = new RecordingInMemory(folder);
        throttles = new Throttles(trace.recording, tallies::get);
        throttle = throttles.create("task", "kind", 1);
    }

    @AfterEach
    void finish() {
        trace.finish();
    }

    @Test
    void aBurstIsRecordedWholeAndAFloodIsCutAtOnce() {
        assertThat(admittedOf(Throttle.BURST_TOKENS)).isEqualTo(Throttle.BURST_TOKENS);
        assertThat(throttle.isOn()).isFalse();
        assertThat(admittedOf(1_000_000)).isBetween(100L, 3_000L);
        assertThat(throttle.isOn()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"5000000, 10000", "5000, 2500"})
    void fleetingVirtualThreadsSpendTheirBurstSooner(long lifeNanos, int recorded) {
        ThreadThrottles threads = new ThreadThrottles(throttles);
        int admitted = 0;
        for (; threads.admits(true, false); admitted++) {
            threads.noteVirtualLife(lifeNanos, null);
        }

        assertThat(admitted).isBetween(recorded, recorded + 100);
    }

    @Test
    void fleetingTasksLeaveRoomForOtherKinds() {
        ThreadThrottles threads = new ThreadThrottles(throttles);
        int admitted = 0;
        for (; throttle.admits() && threads.tasks.admits(); admitted++) {
            threads.noteVirtualLife(5_000, throttle);
        }

        assertThat(admitted).isBetween(2_500, 2_600);
        assertThat(threads.tasks.isOn()).isFalse();
    }

    @Test
    void aThreadThatIsRecordedForItsTaskIsPartOfTheBurst() {
        ThreadThrottles threads = new ThreadThrottles(throttles);
        int admitted = 0;
        while (threads.admits(true, threads.tasks.admits())) {
            admitted++;
        }

        assertThat(admitted).isBetween(10_000, 10_100);
    }

    @Test
    void aSteadyFloodIsSampledAtTheBudgetAndRecordedWholeOnceItEbbs() {
        admittedOf(Throttle.BURST_TOKENS);
        long admitted = 0;
        for (int i = 0; i < 50; i++) {
            admitted += admittedOf(100_000);
            refill();
        }
        assertThat(admitted / 50).isBetween(TOKENS_A_REFILL / 2L, TOKENS_A_REFILL * 3L / 2);

        admittedOf(100);
        refill();
        assertThat(throttle.isOn()).isFalse();
    }

    @Test
    void theSampleDoesNotFallInStepWithTheProgram() {
        admittedOf(Throttle.BURST_TOKENS);
        int[] byPlaceInCycle = new int[4];
        for (int i = 1; i <= 2_000_000; i++) {
            byPlaceInCycle[i % 4] += throttle.admits() ? 1 : 0;
            if (i % 100_000 == 0) {
                refill();
            }
        }

        int total = Arrays.stream(byPlaceInCycle).sum();
        assertThat(Arrays.stream(byPlaceInCycle)).allMatch(count -> count > total / 5);
    }

    @Test
    void theCountIsExactOverThreadsThatHaveDied() throws InterruptedException {
        long[] admitted = new long[4];
        List<Thread> threads = IntStream.range(0, admitted.length)
                .mapToObj(i -> new Thread(() -> admitted[i] = admittedOf(200_000)))
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }

        throttles.stop();

        assertThat(trace.counter("kind (throttled)"))
                .isEqualTo(800_000.0 - Arrays.stream(admitted).sum());
    }

    @Test
    void longEventsAreRecordedAfterAllWithinABudgetOfTheirOwn() {
        admittedOf(2 * Throttle.BURST_TOKENS);
        long counted = throttle.countedHere();

        long revealed =
                IntStream.range(0, 10_000).filter(i -> throttle.admitsLongOne()).count();

        assertThat(revealed).isBetween(100L, 2_000L);
        assertThat(throttle.countedHere()).isEqualTo(counted - revealed);
    }

    @Test
    void theTimeOfCountedEventsIsEstimatedFromTheSample() {
        for (int i = 0; i < 200_000; i++) {
            if (throttle.admits()) {
                throttle.timed(3_000);
            }
        }

        throttles.stop();

        assertThat(trace.counter("kind (throttled time)"))
                .isPositive()
                .isEqualTo(3_000 * trace.counter("kind (throttled)"));
    }

    @Test
    void longEventsThatCannotBeRecordedKeepTheirTime() {
        throttle.count();
        throttle.timed(2 * Throttle.LONG_NANOS);

        throttles.stop();

        assertThat(trace.counter("kind (throttled time)")).isEqualTo(2.0 * Throttle.LONG_NANOS);
    }

    private long admittedOf(int events) {
        return IntStream.range(0, events).filter(i -> throttle.admits()).count();
    }

    private void refill() {
        throttle.refill(TOKENS_A_REFILL, tallies.get().count(throttle.slot));
    }
}
