package dev.rocprofsys.agent.method;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TinyCallsTest {
    @Test
    void twoThousandTinyMethodsShareOneBudget() {
        long recorded = 0;
        for (int stopped = 0; stopped < 2000; stopped++) {
            TinyCalls method = new TinyCalls();
            do {
                recorded++;
            } while (!method.areTinyAfter(100, TinyCalls.callsToJudge(stopped)));
        }

        assertThat(recorded).isBetween(1_000_000L, 1_500_000L);
    }

    @Test
    void aMethodWithOneLongCallInAHundredStaysWatched() {
        TinyCalls method = new TinyCalls();

        for (int call = 0; call < 10_000; call++) {
            assertThat(method.areTinyAfter(call % 100 == 0 ? 2_000_000 : 100, TinyCalls.callsToJudge(2000)))
                    .isFalse();
        }
    }
}
