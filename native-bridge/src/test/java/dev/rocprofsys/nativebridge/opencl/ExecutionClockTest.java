package dev.rocprofsys.nativebridge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExecutionClockTest {
    private static final long MILLISECOND = 1_000_000;
    private static final long HOUR = 3_600_000 * MILLISECOND;

    private final ExecutionClock clock = new ExecutionClock(() -> HOUR);

    @Test
    void stampsThatAreAheadByTheSuspensionAreMovedBack() {
        assertThat(clock.lead(HOUR + MILLISECOND, HOUR + 20 * MILLISECOND, 90 * MILLISECOND))
                .isEqualTo(HOUR);
        assertThat(clock.lead(HOUR + MILLISECOND, HOUR + 20 * MILLISECOND, 2 * HOUR))
                .as("also for a command that is seen late")
                .isEqualTo(HOUR);
    }

    @Test
    void aDriverWithOneClockIsLeftAloneHoweverLongACommandWaits() {
        assertThat(clock.lead(MILLISECOND, 20 * MILLISECOND, 90 * MILLISECOND)).isZero();
        assertThat(clock.lead(2 * HOUR, 2 * HOUR + MILLISECOND, 2 * HOUR + 50 * MILLISECOND))
                .isZero();
    }
}
