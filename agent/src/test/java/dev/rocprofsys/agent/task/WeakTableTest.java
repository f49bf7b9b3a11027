package dev.rocprofsys.agent.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.buffer.MemoryBudget;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WeakTableTest {
    private final WeakTable<HandOff> handOffs = new WeakTable<>(12, new MemoryBudget(1 << 20));

    /** The application's own methods may be slow, wrong or full of side effects. */
    private static final class Untouchable {
        @Override
        public boolean equals(Object other) {
            throw new AssertionError("equals was called");
        }

        @Override
        public int hashCode() {
            throw new AssertionError("hashCode was called");
        }
    }

    @Test
    void eachTaskFindsItsOwnHandOffOnceByIdentity() {
        List<Untouchable> tasks = Stream.generate(Untouchable::new).limit(5_000).toList();
        for (int i = 0; i < tasks.size(); i++) {
            put(tasks.get(i), i);
        }

        for (int i = tasks.size() - 1; i >= 0; i--) {
            assertThat(handOffs.take(tasks.get(i), HandOff.ANY_POOL).arrow).isEqualTo(i);
            assertThat(handOffs.take(tasks.get(i), HandOff.ANY_POOL)).isNull();
        }
    }

    @Test
    void theHandOffsOfOneTaskAreTakenOldestFirst() {
        Object task = new Object();
        put(task, 1);
        put(task, 2);

        assertThat(handOffs.take(task, HandOff.ANY_POOL).arrow).isEqualTo(1);
        assertThat(handOffs.take(task, HandOff.ANY_POOL).arrow).isEqualTo(2);
    }

    @Test
    void threadsThatShareATaskTakeEachHandOffOnce() throws Exception {
        Object task = new Object();
        AtomicLong arrows = new AtomicLong();
        Callable<List<Long>> putAndTake = () -> {
            List<Long> taken = new ArrayList<>();
            for (int i = 0; i < 20_000; i++) {
                put(task, arrows.getAndIncrement());
                HandOff handOff = handOffs.take(task, HandOff.ANY_POOL);
                assertThat(handOff)
                        .as("a take that follows the same thread's put")
                        .isNotNull();
                taken.add(handOff.arrow);
            }
            return taken;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Long> taken = new ArrayList<>();
        for (Future<List<Long>> result : threads.invokeAll(Collections.nCopies(4, putAndTake))) {
            taken.addAll(result.get());
        }
        threads.shutdown();

        Collections.sort(taken);
        assertThat(taken).isEqualTo(LongStream.range(0, arrows.get()).boxed().toList());
    }

    @Test
    void aFullTableRefusesAndATakeMakesRoom() {
        List<Object> tasks = fill();
        assertThat(handOffs.take(tasks.get(tasks.size() - 1), HandOff.ANY_POOL)).isNull();

        handOffs.take(tasks.get(0), HandOff.ANY_POOL);
        assertThat(hasRoom()).isTrue();
    }

    @Test
    void tasksThatNeverRunAreFreedAndSoIsTheirRoom() throws InterruptedException {
        List<Object> tasks = fill();
        int capacity = tasks.size();
        WeakReference<Object> abandoned = new WeakReference<>(tasks.get(0));
        tasks.clear();

        while (!hasRoom()) {
            System.gc();
            Thread.sleep(50);
            handOffs.sweep();
        }

        assertThat(abandoned.get()).isNull();
        assertThat(fill()).hasSize(capacity);
    }

    /** Puts tasks until one is refused, which is the last of the list. */
    private List<Object> fill() {
        List<Object> tasks = new ArrayList<>();
        do {
            tasks.add(new Object());
        } while (put(tasks.get(tasks.size() - 1), tasks.size()));
        return tasks;
    }

    private boolean hasRoom() {
        Object task = new Object();
        put(task, 1);
        return handOffs.take(task, HandOff.ANY_POOL) != null;
    }

    private boolean put(Object task, long arrow) {
        return handOffs.add(new HandOff(task, arrow, 0, HandOff.ANY_POOL, null));
    }
}
