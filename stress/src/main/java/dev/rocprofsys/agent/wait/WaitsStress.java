package dev.rocprofsys.agent.wait;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

public final class WaitsStress {
    private WaitsStress() {}

    /** These tests need nothing of a thread but its atomic fields. */
    @SuppressWarnings("NullAway")
    private static ThreadWaits newWaiter() {
        return new ThreadWaits(null, null, null, new IdleClock());
    }

    @JCStressTest
    @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Both are found")
    @State
    public static class TwoWaitersOfOneSubject {
        private final Waiters waiters = new Waiters();
        private final Object subject = new Object();
        private final ThreadWaits leaving = newWaiter();
        private final ThreadWaits first = newWaiter();
        private final ThreadWaits second = newWaiter();

        public TwoWaitersOfOneSubject() {
            waiters.add(leaving, subject);
        }

        @Actor
        public void addFirst() {
            waiters.remove(leaving);
            waiters.add(first, subject);
        }

        @Actor
        public void addSecond() {
            waiters.add(second, subject);
        }

        @Arbiter
        public void check(ZZ_Result result) {
            for (int place = 0; place < waiters.places(subject); place++) {
                result.r1 |= waiters.at(subject, place) == first;
                result.r2 |= waiters.at(subject, place) == second;
            }
        }
    }

    /** The waker's arrow is the number of the wait that it believes the thread to be in. */
    @JCStressTest
    @Outcome(
            id = {"0, 0", "100, 0", "0, 200"},
            expect = ACCEPTABLE,
            desc = "An arrow ends in its own wait, or in none")
    @State
    public static class ASlowWaker {
        private final ThreadWaits waiter = newWaiter();

        public ASlowWaker() {
            block(100);
        }

        @Actor
        public void waitAgain(JJ_Result result) {
            result.r1 = Math.max(0, waiter.wake());
            waiter.unblock();
            block(200);
        }

        @Actor
        public void wake() {
            long offer = waiter.wake();
            if (offer < 0) {
                waiter.acceptOffer(offer, waiter.number);
            }
        }

        @Arbiter
        public void check(JJ_Result result) {
            result.r2 = Math.max(0, waiter.wake());
        }

        private void block(int number) {
            waiter.number = number;
            waiter.block(number);
            waiter.offerToWakers();
        }
    }

    @JCStressTest
    @Outcome(
            id = {"true, true", "false, false"},
            expect = ACCEPTABLE,
            desc = "Both agree on who draws the wait")
    @State
    public static class AnAnnouncement {
        private final ThreadWaits waiter = newWaiter();

        public AnAnnouncement() {
            waiter.block(100);
        }

        @Actor
        public void watcher(ZZ_Result result) {
            result.r1 = waiter.announce(100);
        }

        @Actor
        public void waitAgain(ZZ_Result result) {
            result.r2 = waiter.unblock() < 0;
            waiter.block(200);
        }
    }
}
