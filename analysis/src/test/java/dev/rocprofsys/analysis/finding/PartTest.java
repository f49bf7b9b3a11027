package dev.rocprofsys.analysis.finding;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PartTest {
    @Test
    void isTheShareOfTheWhole() {
        assertThat(Findings.part(2_000, 0.25)).isEqualTo(500);
    }

    @Test
    void isNotRoundedPastTheWhole() {
        long notADouble = (1L << 61) - 1;

        assertThat(Findings.part(notADouble, 1)).isEqualTo(notADouble);
    }
}
