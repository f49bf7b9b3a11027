package dev.rocprofsys.nativebridge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceClockTest {
    private static final long EPOCH = 7_000_000_000_000L;

    @ParameterizedTest
    @ValueSource(ints = {-400, 0, 400})
    void theOffsetStaysJustBelowTheTruthWhileTheClocksDrift(int partsPerMillion) {
        DeviceClock clock = new DeviceClock();
        for (long call = 0; call < 10_000; call++) {
            long calledAt = call * 1_000_000;
            // Nine calls in ten are held up before the driver stamps their command.
            long stampedAt = calledAt + (call % 10 == 0 ? 2_000 : 500_000);
            long onDevice = EPOCH + stampedAt + stampedAt * partsPerMillion / 1_000_000;

            long drawnAt = onDevice + clock.offset(calledAt, onDevice);

            assertThat(stampedAt - drawnAt).isBetween(0L, 12_000L);
        }
    }
}
