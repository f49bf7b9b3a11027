package dev.rocprofsys.nativebridge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JavaBindingTest {
    private static final long QUEUE_SIZE = 0x1094;
    private static final long OUT_OF_ORDER = 1;

    @Test
    void profilingJoinsTheProgramsOwnFlags() {
        assertThat(JavaBinding.withProfiling(new long[] {QUEUE_SIZE, 64, Cl.QUEUE_PROPERTIES, OUT_OF_ORDER, 0}))
                .startsWith(QUEUE_SIZE, 64, Cl.QUEUE_PROPERTIES, OUT_OF_ORDER | Cl.QUEUE_PROFILING_ENABLE, 0);
    }

    @Test
    void whatFollowsTheEndOfTheListIsNotRevived() {
        assertThat(JavaBinding.withProfiling(new long[] {QUEUE_SIZE, 64, 0, 5, 6, 0}))
                .containsExactly(QUEUE_SIZE, 64, Cl.QUEUE_PROPERTIES, Cl.QUEUE_PROFILING_ENABLE, 0);
    }
}
