package dev.rocprofsys.causal.delay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One thread plays all parts. Each bound follows from the order of events, so a slow machine cannot break it. */
@Timeout(60)
class AccountTest {
    private static final long TOLERANCE = 20_000;

    private final VirtualClock clock = new VirtualClock();
    private final Delays delays = clock.restart(50);
    private final Account runner = new Account(clock);
    private final Account other = new Account(clock);

    @Test
    void aSpeedupOfZeroDelaysNobody() throws InterruptedException {
        Delays baseline = clock.restart(0);
        runner.refresh();
        other.refresh();
        other.beginWait();
        runSelected(runner);
        runner.wake(other);
        other.endWait();

        assertThat(other.settle()).isZero();
        assertThat(baseline.total()).isZero();
        assertThat(baseline.selectedNanos()).isGreaterThanOrEqualTo(5_000_000);
    }

    @Test
    void theDelayIsTheSpeedupsShareOfTheTimeInTheSelectedCode() throws InterruptedException {
        runSelected(runner);
        Thread.sleep(2);
        runSelected(runner);

        assertThat(delays.total()).isCloseTo(delays.selectedNanos() / 2, within(2L));
        assertThat(delays.completedCalls()).isEqualTo(2);
    }

    @Test
    void itGrowsBeforeTheCodeReturnsButNotWhileThatWaits() throws InterruptedException {
        runner.enterSelected();
        Thread.sleep(4);
        assertThat(delays.total()).isGreaterThanOrEqualTo(1_999_999);

        runner.beginWait();
        long total = delays.total();
        Thread.sleep(2);
        assertThat(delays.total()).isEqualTo(total);
    }

    @Test
    void threadsInTheSelectedCodeTogetherDoNotDelayEachOther() throws InterruptedException {
        // More than there are slots.
        List<Account> accounts =
                Stream.generate(() -> new Account(clock)).limit(100).toList();
        long start = System.nanoTime();
        List<Object> tokens = accounts.stream().map(Account::enterSelected).toList();
        Thread.sleep(4);
        for (int i = 0; i < accounts.size(); i++) {
            accounts.get(i).leaveSelected(tokens.get(i));
        }

        assertThat(delays.total()).isBetween(1_999_999L, (System.nanoTime() - start) / 2 + 1);
    }

    @Test
    void onlyTheOutermostCallCounts() {
        assertThat(runner.enterSelected()).isNotNull();
        assertThat(runner.enterSelected()).isNull();
    }

    @Test
    void aDebtIsPaidByPausingAndOversleepingDelaysNobodyElse() throws InterruptedException {
        runSelected(runner);
        long total = delays.total();
        long start = System.nanoTime();
        other.settle();

        assertThat(System.nanoTime() - start).isGreaterThan(total - TOLERANCE);
        assertThat(delays.total()).isEqualTo(total);
    }

    @Test
    void aWaitIsCreditedIfAnotherThreadEndsItAndNotIfItTimesOut() throws InterruptedException {
        Account timedOut = new Account(clock);
        other.beginWait();
        timedOut.beginWait();
        runSelected(runner);
        runner.wake(other);
        other.endWait();
        timedOut.endWait();

        assertBalance(other, delays.total());
        assertBalance(timedOut, 0);
    }

    @Test
    void aWaitDoesNotCancelOlderDebt() throws InterruptedException {
        runSelected(runner);
        long start = System.nanoTime();
        other.beginWait();
        runner.wake(other);
        other.endWait();
        long end = System.nanoTime();

        assertThat(end - other.virtualTime()).isLessThanOrEqualTo(end - start);
    }

    @Test
    void aWaitForAMonitorIsCredited() throws InterruptedException {
        other.beforeMonitor();
        runSelected(runner);
        other.afterMonitor();

        assertBalance(other, delays.total());
    }

    @Test
    void aWakerThatLosesItsCoreIsCredited() throws InterruptedException {
        other.beforeWaking();
        runSelected(runner);
        other.afterWaking();

        assertBalance(other, delays.total());
    }

    @Test
    void aPauseThatRanOverCountsForThoseItMadeLate() throws InterruptedException {
        Account woken = new Account(clock);
        woken.beginWait();
        runSelected(runner);
        other.settle();
        other.wake(woken);
        woken.endWait();

        for (Account late : List.of(woken, other.newChild())) {
            assertThat(other.virtualTime()).isLessThanOrEqualTo(late.virtualTime());
            assertThat(late.virtualTime()).isLessThanOrEqualTo(other.virtualTime());
        }
    }

    @Test
    void aChildInheritsItsParentsBalance() throws InterruptedException {
        runSelected(runner);

        assertBalance(runner.newChild(), delays.total());
        assertBalance(other.newChild(), 0);
    }

    @Test
    void aCallFromTheLastExperimentEarnsNothingInTheNext() throws InterruptedException {
        Object token = runner.enterSelected();
        Delays next = clock.restart(100);
        Thread.sleep(1);
        runner.refresh();
        runner.leaveSelected(token);

        assertThat(next.total()).isZero();
        assertThat(next.completedCalls()).isZero();
    }

    @Test
    void aPauseKeepsThePermitAndTheInterrupt() throws InterruptedException {
        runSelected(runner);
        LockSupport.unpark(Thread.currentThread());
        other.settle();
        LockSupport.park();
        assertThat(Thread.interrupted()).as("ended by the timeout").isFalse();

        runSelected(runner);
        Thread.currentThread().interrupt();
        other.settle();
        assertThat(Thread.interrupted()).isTrue();
    }

    private static void runSelected(Account account) throws InterruptedException {
        Object token = account.enterSelected();
        Thread.sleep(5);
        account.leaveSelected(token);
    }

    /** The balance is how far the thread's virtual time is behind. */
    private static void assertBalance(Account account, long expected) {
        long before = System.nanoTime();
        long virtual = account.virtualTime();
        long after = System.nanoTime();
        assertThat(expected).isBetween(before - virtual, after - virtual);
    }
}
