package dev.rocprofsys.core.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget whole = new MemoryBudget(6400);
    private final MemoryBudget share = whole.share(4);

    @Test
    void anUnusedShareLeavesNearlyAllToTheRest() {
        assertThat(whole.available()).isEqualTo(6300);
    }

    @Test
    void aShareGrowsToItsLimitAndNoFurther() {
        assertThat(Stream.generate(() -> share.tryReserve(10)).limit(200).filter(reserved -> reserved))
                .hasSize(160);
        assertThat(whole.available()).isEqualTo(4800);
    }

    @Test
    void whenTheRestIsSpentAShareKeepsWhatItHas() {
        assertThat(whole.tryReserve(6300)).isTrue();

        assertThat(share.tryReserve(100)).isTrue();
        assertThat(share.tryReserve(1)).isFalse();
        whole.release(100);
        assertThat(share.tryReserve(1)).isTrue();
    }
}
