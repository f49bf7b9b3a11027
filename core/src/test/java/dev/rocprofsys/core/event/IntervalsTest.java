package dev.rocprofsys.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IntervalsTest {
    @Test
    void aTimeIsIncludedWhileAnythingIsOpen() {
        Random random = new Random(1);
        Intervals intervals = new Intervals(1000);
        boolean[] expected = new boolean[2000];
        int open = 0;
        for (int time = 0; time < expected.length; time++) {
            int step = random.nextInt(5);
            if (step == 0) {
                intervals.open(time);
                open++;
            } else if (step <= 2) {
                intervals.close(time);
                open = Math.max(0, open - 1);
            }
            expected[time] = open > 0;
        }
        for (int time = 0; time < expected.length; time++) {
            assertThat(intervals.include(time)).as("at %d", time).isEqualTo(expected[time]);
        }
    }

    @Test
    void theOlderHalfIsForgottenAtTheCapacity() {
        Intervals intervals = new Intervals(4);
        for (int time = 0; time < 50; time += 10) {
            intervals.open(time);
            intervals.close(time + 5);
        }
        assertThat(intervals.haveForgotten(12)).isTrue();
        assertThat(intervals.haveForgotten(22)).isFalse();
        assertThat(LongStream.of(22, 27, 42, 47).mapToObj(intervals::include))
                .containsExactly(true, false, true, false);
    }
}
