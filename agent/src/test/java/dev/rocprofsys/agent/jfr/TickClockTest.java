package dev.rocprofsys.agent.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TickClockTest {
    private static final long SECOND = 1_000_000_000;

    private long nanos = 5 * SECOND;
    private long ticks = 77;

    @Test
    void staysWithinATenthOfAMillisecondAfterAnHourOfAChangingRate() {
        TickClock clock = new TickClock(() -> ticks, () -> nanos);
        for (int second = 0; second < 3600; second++) {
            // A 2.9 GHz counter, against a clock that NTP slews by 50 ppm in the second half.
            pass(second < 1800 ? 2_900_000_000L : 2_900_145_000L);
            clock.calibrate();
        }
        long eventTicks = ticks;
        long eventNanos = nanos;
        pass(2_900_145_000L);
        clock.calibrate();

        assertThat(clock.toNanoTime(eventTicks)).isCloseTo(eventNanos, within(100_000L));
    }

    private void pass(long ticksPerSecond) {
        ticks += ticksPerSecond;
        nanos += SECOND;
    }
}
