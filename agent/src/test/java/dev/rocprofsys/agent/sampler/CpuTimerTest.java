package dev.rocprofsys.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CpuTimerTest {
    /** The samples of a thread that never stops, from a timer that can fire only on the tick. */
    private static long sample(CpuTimer timer, long tick, long nanos) {
        String options = timer.start();
        long interval = Long.parseLong(options.substring(options.lastIndexOf('=') + 1));
        Random jitter = new Random(1);
        long samples = 0;
        long last = 0;
        for (long time = tick; time <= nanos; time += tick) {
            if (time / interval > last / interval) {
                timer.noteGap(time - last + jitter.nextInt(40_000) - 20_000);
                last = time;
                samples++;
            }
        }
        return samples;
    }

    @ParameterizedTest
    @ValueSource(longs = {1_000_000, 3_333_333, 4_000_000, 10_000_000})
    void theSamplesAddUpToTheTimeAtAnyRate(long tick) {
        for (long interval : new long[] {1_000_000, 3_333_333, 4_000_000, 5_000_000, 10_000_000, 50_000_000}) {
            CpuTimer timer = new CpuTimer(interval);
            for (int run = 0; run < 2; run++) {
                long samples = sample(timer, tick, 10_000_000_000L);
                assertThat(samples * timer.weight())
                        .as("every %d ns", interval)
                        .isBetween(9_900_000_000L, 10_100_000_000L);
            }
            assertThat(timer.needsRestart()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1_000_000, 3_333_333, 4_000_000, 10_000_000})
    void theTickIsFoundOnABusyMachineWhereNoThreadGetsTwoInARow(long tick) {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            CpuTimer timer = new CpuTimer(3_333_333);
            timer.start();
            for (int i = 0; i < 200; i++) {
                // A thread that loses its core on the tick takes its signal whenever it runs again.
                long delay = random.nextInt(3) == 0 ? random.nextLong(tick) : 0;
                timer.noteGap((2 + random.nextInt(10)) * tick + delay);
            }
            assertThat(timer.weight()).isEqualTo(tick);
        }
    }

    @Test
    void aFastTickIsNotSampledBeyondTheRateThatWasAskedFor() {
        CpuTimer timer = new CpuTimer(3_333_333);
        sample(timer, 1_000_000, 500_000_000);

        assertThat(timer.needsRestart()).isTrue();
        assertThat(sample(timer, 1_000_000, 1_000_000_000)).isEqualTo(300);
    }
}
