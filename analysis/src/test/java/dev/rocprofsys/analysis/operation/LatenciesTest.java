package dev.rocprofsys.analysis.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rocprofsys.core.event.LatencyBuckets;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LatenciesTest {
    private static final double MILLISECOND = 1e6;

    @Test
    void quantilesAreThoseOfTheValuesToWithinABucket() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            long[] values = random.doubles(1 + random.nextInt(500), 11, 27)
                    .mapToLong(exponent -> (long) Math.exp(exponent))
                    .sorted()
                    .toArray();
            Latencies latencies = new Latencies();
            LongStream.of(values).forEach(latencies::add);
            for (double share : new double[] {0.5, 0.99, 1}) {
                long exact = values[(int) Math.ceil(share * values.length) - 1];
                assertThat(latencies.quantile(share)).isCloseTo(exact, withinPercentage(3.2));
            }
        }
    }

    @Test
    void whatOnlyADamagedTraceHoldsIsPassedOver() {
        Latencies latencies = new Latencies();
        latencies.add(-1, 1);
        latencies.add(LatencyBuckets.COUNT, 1);
        latencies.add(1, -1);
        latencies.add(1, Long.MAX_VALUE);
        assertThat(latencies.count()).isZero();
    }

    @Test
    void chanceSeldomPassesForAChangeAndAQuarterSeldomForChance() {
        Random random = new Random(2);
        int alarms = 0;
        int caught = 0;
        for (int pair = 0; pair < 100; pair++) {
            OperationChange.Measured before = measured(random, 10);
            alarms += OperationChange.of(before, measured(random, 10)).significant() ? 1 : 0;
            caught += OperationChange.of(before, measured(random, 12.5)).significant() ? 1 : 0;
        }
        assertThat(alarms).isLessThanOrEqualTo(2);
        assertThat(caught).isGreaterThanOrEqualTo(98);
    }

    @Test
    void jitterInAQuickRequestIsNoChange() {
        Random random = new Random(3);
        assertThat(OperationChange.of(measured(random, 0.1), measured(random, 0.2))
                        .significant())
                .isFalse();
    }

    private static OperationChange.Measured measured(Random random, double medianMillis) {
        Latencies latencies = new Latencies();
        for (int i = 0; i < 300; i++) {
            latencies.add((long) (medianMillis * MILLISECOND * Math.exp(0.4 * random.nextGaussian())));
        }
        long p50 = latencies.quantile(0.5);
        long p99 = latencies.quantile(0.99);
        Operation figures =
                new Operation("GET /", Operation.Kind.REQUEST, 300, 100, p50, p99, 0, 0, List.of(), List.of());
        return new OperationChange.Measured(figures, latencies);
    }
}
