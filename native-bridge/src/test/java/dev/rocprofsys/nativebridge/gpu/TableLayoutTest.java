package dev.rocprofsys.nativebridge.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableLayoutTest {
    @Test
    void aKnownSizeNeedsNoVersion() {
        assertThat(TableLayout.of(4544, null)).isEqualTo(new TableLayout(0, 480, 8, 504, 40));
    }

    @Test
    void aStructThatAMinorReleaseHasLengthenedKeepsItsStart() {
        assertThat(TableLayout.of(4800, TableLayout.WIDE)).isEqualTo(TableLayout.WIDE);
        assertThat(TableLayout.of(4736, TableLayout.NARROW)).isEqualTo(new TableLayout(0, 480, 1, 0, 40));
    }

    @Test
    void anUnknownSizeOfAnUnknownVersionIsNotRead() {
        assertThat(TableLayout.of(4800, null)).isNull();
    }
}
