package dev.rocprofsys.nativebridge.perf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.perf.PerfCalls.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PerfEventTest {
    @ParameterizedTest
    @CsvSource({
        "PAPI_TOT_INS, 0, 1",
        "papi_br_msp, 0, 5",
        "perf::CYCLES, 0, 0",
        "perf::PERF_COUNT_HW_CACHE_MISSES, 0, 3",
        "PERF_COUNT_SW_PAGE_FAULTS_MAJ, 1, 6",
        "dTLB-load-misses, 3, 0x10003",
        "r01c2, 4, 0x1c2"
    })
    void everySpellingFindsTheKernelsNumbers(String name, int type, long config) throws NativeException {
        assertThat(PerfEvent.named(name)).isEqualTo(new PerfEvent(type, config));
    }

    @Test
    void theLastLevelsPresetsAreRefusedWhereTheKernelCountsAnotherCache() throws NativeException {
        assertThat(PerfEvent.named("papi_l3_tcm", true)).isEqualTo(PerfEvent.named("cache-misses", false));
        assertThatThrownBy(() -> PerfEvent.named("PAPI_L3_TCM", false)).hasMessageContaining("another cache");
    }

    @Test
    void aTypoIsToldTheNearestName() {
        assertThatThrownBy(() -> PerfEvent.named("PAPI_TOT_CYK")).hasMessageEndingWith("PAPI_TOT_CYC");
    }

    @Test
    void aCountIsScaledForTheTimeThatItsEventHadNoRegister() {
        assertThat(ProcessCounter.estimate(new Reading(10, 100, 100), new Reading(40, 500, 200)))
                .isEqualTo(120);
    }
}
