package dev.rocprofsys.agent.task;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.MemoryBudget;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJ_Result;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** Each hand-off has equal numbers for its arrow and its time, so a torn one shows as -1. */
public final class HandOffsStress {
    private HandOffsStress() {}

    private static class Table {
        final HandOffs handOffs = new HandOffs(new MemoryBudget(1 << 20), new Losses());
        final Object carrier = new Object();

        void put(long arrow) {
            handOffs.put(carrier, HandOffs.SUBMISSION, arrow, arrow, 0);
        }

        long take() {
            HandOff taken = handOffs.take(carrier, HandOffs.SUBMISSION, new HandOff());
            return taken == null ? 0 : taken.arrow == taken.time ? taken.arrow : -1;
        }
    }

    @JCStressTest
    @Outcome(
            id = {"7, 0", "0, 7"},
            expect = ACCEPTABLE,
            desc = "Exactly one takes it")
    @State
    public static class TwoTakers {
        private final Table table = new Table();

        public TwoTakers() {
            table.put(7);
        }

        @Actor
        public void first(JJ_Result result) {
            result.r1 = table.take();
        }

        @Actor
        public void second(JJ_Result result) {
            result.r2 = table.take();
        }
    }

    @JCStressTest
    @Outcome(
            id = {"7, 8, 0", "8, 7, 0"},
            expect = ACCEPTABLE,
            desc = "Both are taken once, and whole")
    @State
    public static class TwoPuttersAndATaker {
        private final Table table = new Table();

        @Actor
        public void first(JJJ_Result result) {
            table.put(7);
            result.r1 = table.take();
        }

        @Actor
        public void second() {
            table.put(8);
        }

        @Arbiter
        public void rest(JJJ_Result result) {
            result.r2 = table.take();
            result.r3 = table.take();
        }
    }

    @JCStressTest
    @Outcome(id = "7, 8, 0", expect = ACCEPTABLE, desc = "Fading neither hides a hand-off nor brings one back")
    @State
    public static class Fading {
        private final Table table = new Table();

        public Fading() {
            table.put(7);
        }

        @Actor
        public void worker(JJJ_Result result) {
            result.r1 = table.take();
            table.put(8);
        }

        @Actor
        public void drain() {
            table.handOffs.fade();
        }

        @Arbiter
        public void rest(JJJ_Result result) {
            result.r2 = table.take();
            result.r3 = table.take();
        }
    }
}
