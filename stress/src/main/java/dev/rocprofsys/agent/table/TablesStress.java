package dev.rocprofsys.agent.table;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.Objects;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJ_Result;
import org.openjdk.jcstress.infra.results.ZZZ_Result;

public final class TablesStress {
    /** All entries are of one thread, and so share a bucket. */
    private static final Thread THREAD = new Thread();

    private TablesStress() {}

    private static final class Item extends ThreadTable.Entry<Item> {
        Item() {
            super(THREAD);
        }

        boolean isIn(ThreadTable<Item> table) {
            Item item = table.bucket(ThreadTable.bucketOf(THREAD));
            while (item != null && item != this) {
                item = item.nextInBucket();
            }
            return item != null;
        }
    }

    @JCStressTest
    @Outcome(
            id = "true, true, false",
            expect = ACCEPTABLE,
            desc = "Both new entries are there, and the old one is gone")
    @State
    public static class ThreadsComeAndGo {
        private final ThreadTable<Item> table = new ThreadTable<>();
        private final Item dead = new Item();
        private final Item first = new Item();
        private final Item second = new Item();

        public ThreadsComeAndGo() {
            table.add(dead);
        }

        @Actor
        public void starter() {
            table.add(first);
        }

        @Actor
        public void drain() {
            table.remove(dead);
            table.add(second);
        }

        @Arbiter
        public void check(ZZZ_Result result) {
            result.r1 = first.isIn(table);
            result.r2 = second.isIn(table);
            result.r3 = dead.isIn(table);
        }
    }

    @JCStressTest
    @Outcome(
            id = {"1, 1, 1", "2, 2, 2"},
            expect = ACCEPTABLE,
            desc = "All agree on the key's value")
    @State
    public static class OneValueForAKey {
        private final WeakIdentityMap<Long> map = new WeakIdentityMap<>();
        private final Object key = new Object();

        @Actor
        public void first(JJJ_Result result) {
            result.r1 = map.putIfAbsent(key, 1L);
        }

        @Actor
        public void second(JJJ_Result result) {
            result.r2 = map.putIfAbsent(key, 2L);
        }

        @Arbiter
        public void check(JJJ_Result result) {
            result.r3 = Objects.requireNonNullElse(map.get(key), 0L);
        }
    }
}
