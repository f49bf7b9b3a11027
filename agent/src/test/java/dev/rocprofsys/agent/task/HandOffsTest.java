package dev.rocprofsys.agent.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.agent.task.HandOffs.HandOff;
import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.event.CategoryFilter;
import dev.rocprofsys.core.event.Name;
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
class HandOffsTest {
    private static final TaskKind KIND = new TaskKind(Name.uninterned("task Job"), Name.uninterned("com.acme"));

    private final Losses losses = new Losses();
    private final HandOffs handOffs = new HandOffs(
            new Buffers(4 << 20, new CategoryFilter(List.of(), List.of()), losses, Thread.currentThread()));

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
            assertThat(handOffs.take(tasks.get(i)).arrow).isEqualTo(i);
            assertThat(handOffs.take(tasks.get(i))).isNull();
        }
    }

    @Test
    void theHandOffsOfOneTaskAreTakenOldestFirst() {
        Object task = new Object();
        put(task, 1);
        put(task, 2);

        assertThat(handOffs.take(task).arrow).isEqualTo(1);
        assertThat(handOffs.take(task).arrow).isEqualTo(2);
    }

    @Test
    void threadsThatShareATaskTakeEachHandOffOnce() throws Exception {
        Object task = new Object();
        AtomicLong arrows = new AtomicLong();
        Callable<List<Long>> putAndTake = () -> {
            List<Long> taken = new ArrayList<>();
            for (int i = 0; i < 20_000; i++) {
                put(task, arrows.getAndIncrement());
                HandOff handOff = handOffs.take(task);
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
    void aFullTableCountsTheLossAndATakeMakesRoom() {
        List<Object> tasks = fill();
        assertThat(handOffs.take(tasks.get(tasks.size() - 1))).isNull();
        assertThat(losses.dropped(Losses.Cause.ARROW)).isOne();

        handOffs.take(tasks.get(0));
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
            handOffs.poll();
        }

        assertThat(abandoned.get()).isNull();
        assertThat(fill()).hasSize(capacity);
    }

    /** Puts tasks until one is refused, which is the last of the list. */
    private List<Object> fill() {
        List<Object> tasks = new ArrayList<>();
        long lost = losses.droppedEvents();
        while (losses.droppedEvents() == lost) {
            Object task = new Object();
            tasks.add(task);
            put(task, tasks.size());
        }
        return tasks;
    }

    private boolean hasRoom() {
        Object task = new Object();
        put(task, 1);
        return handOffs.take(task) != null;
    }

    private void put(Object task, long arrow) {
        handOffs.put(task, new HandOff(task, arrow, KIND));
    }
}
