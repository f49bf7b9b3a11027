package dev.rocprofsys.agent.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.MemoryBudget;
import java.lang.ref.ReferenceQueue;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private static final long SECOND = 1_000_000_000;

    private final MemoryBudget budget = new MemoryBudget(1_000);
    private final HandOffs handOffs = new HandOffs(new MemoryBudget(1 << 20), new Losses());
    private final Backlog backlog = new Backlog(this, new ReferenceQueue<>(), HandOffs.FIRST_POOL, handOffs, budget);
    private final Object task = new Object();
    private final long start = System.nanoTime() - 10 * SECOND;

    @Test
    void runsTakeTheSubmissionsInOrderAndGiveTheMemoryBack() {
        IntStream.rangeClosed(1, 3).forEach(this::submitAt);

        assertThat(List.of(take(0), take(0), take(0), take(0))).containsExactly(1L, 2L, 3L, 0L);
        assertThat(budget.isUnused()).isTrue();
    }

    @Test
    void whatWasQueuedBeforeTheQueueWasSeenEmptyIsPassedOver() {
        submitAt(1);
        submitAt(2);
        submitAt(4);

        assertThat(take(start + 3 * SECOND)).isEqualTo(4);
        assertThat(take(0)).isZero();
        assertThat(budget.isUnused()).isTrue();
    }

    @Test
    void aSubmissionThatIsTakenBackIsItsOwn() {
        submitAt(1);
        submitAt(2);
        Backlog.Repeat third = submitAt(3);

        assertThat(backlog.withdraw(task, third, new HandOff()).arrow).isEqualTo(3);
        assertThat(List.of(take(0), take(0), take(0))).containsExactly(1L, 2L, 0L);
    }

    @Test
    void afterAnUnrecordedSubmissionNoneIsMatchedUntilTheQueueHasDrained() {
        submitAt(1);

        backlog.noteUnrecorded(task);
        assertThat(backlog.hasRoomFor(task)).isFalse();
        assertThat(backlog.hasRoomFor(new Object())).isTrue();
        backlog.noteDrained();
        assertThat(backlog.hasRoomFor(task)).isTrue();
    }

    @Test
    void theEntriesStayWithinTheBudget() {
        submitAt(1);

        assertThat(IntStream.range(0, 100).filter(i -> backlog.hasRoomFor(task)).count())
                .isBetween(1L, 20L);
    }

    @Test
    void aDroppedPoolGivesItsMemoryBack() {
        IntStream.rangeClosed(1, 3).forEach(this::submitAt);

        backlog.discard();

        assertThat(budget.isUnused()).isTrue();
    }

    /** The submission's arrow is the number of the second at which it is made. */
    private Backlog.Repeat submitAt(int second) {
        assertThat(backlog.hasRoomFor(task)).isTrue();
        Backlog.Repeat repeat = backlog.add(task, second, start + second * SECOND);
        if (repeat != null) {
            repeat.queuedBy = repeat.time;
        }
        return repeat;
    }

    private long take(long emptyAt) {
        HandOff handOff = backlog.take(task, emptyAt, new HandOff());
        return handOff == null ? 0 : handOff.arrow;
    }
}
