package dev.rocprofsys.agent.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.buffer.MemoryBudget;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandOffsTest {
    private final Losses losses = new Losses();
    private final HandOffs handOffs = new HandOffs(new MemoryBudget(1 << 20), losses);
    private final HandOff result = new HandOff();

    @Test
    void aHandOffIsTakenOnceAndOnlyUnderItsCarrierAndTag() {
        Object carrier = new ArrayList<>();
        handOffs.put(carrier, HandOffs.SUBMISSION, 7, 8, 9);

        assertThat(handOffs.take(new ArrayList<>(), HandOffs.SUBMISSION, result))
                .isNull();
        assertThat(handOffs.take(carrier, HandOffs.DEPENDENCY, result)).isNull();
        assertThat(handOffs.has(carrier, HandOffs.SUBMISSION)).isTrue();
        assertThat(handOffs.take(carrier, HandOffs.SUBMISSION, result))
                .extracting(taken -> taken.arrow, taken -> taken.time, taken -> taken.kind)
                .containsExactly(7L, 8L, 9);
        assertThat(handOffs.take(carrier, HandOffs.SUBMISSION, result)).isNull();
    }

    @Test
    void pastTheBudgetEachArrowIsEitherRightOrCountedAsLost() {
        List<Object> carriers = fill(20_000);
        handOffs.fade();
        int found = 0;

        for (int i = 0; i < carriers.size(); i++) {
            if (handOffs.take(carriers.get(i), HandOffs.SUBMISSION, result) != null) {
                assertThat(result.arrow).isEqualTo(i);
                found++;
            }
        }

        assertThat(found).isGreaterThan(5_000);
        assertThat(losses.dropped(Losses.Cause.ARROW)).isPositive().isEqualTo(carriers.size() - found);
    }

    @Test
    void carriersThatNeverRunAreCollectedAndTheirSlotsUsedAgain() {
        WeakReference<Object> abandoned = new WeakReference<>(fill(20_000).get(0));
        long lost = losses.dropped(Losses.Cause.ARROW);

        handOffs.fade();
        System.gc();
        handOffs.fade();
        fill(200);

        assertThat(abandoned.get()).isNull();
        assertThat(losses.dropped(Losses.Cause.ARROW)).isEqualTo(lost);
    }

    private List<Object> fill(int count) {
        List<Object> carriers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            carriers.add(new Object());
            handOffs.put(carriers.get(i), HandOffs.SUBMISSION, i, 0, 0);
        }
        return carriers;
    }
}
