package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Gate;
import dev.rocprofsys.e2e.programs.WaitStorm;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WaitArrowsIT extends Scenarios {
    WaitArrowsIT() {
        super(WaitStorm.class);
    }

    static Set<String> gates() {
        return new TreeSet<>(Gate.ALL.keySet());
    }

    @ParameterizedTest
    @MethodSource("gates")
    void anArrowComesFromTheReleaseThatEndedTheWaitAndFromNowhereElse(String gate) {
        Slices waits = trace.slices("wait").withArg("gate", gate);
        Slices wakes = trace.slices("wake").where(wake -> !wake.parent().name().equals("synchronized"));
        int withArrow = 0;

        assertThat(waits).hasSize(5 * WaitStorm.ROUNDS);
        for (Slice wait : waits) {
            // Before it waits for a signal, a thread may have to wait for the condition's lock.
            Slices own = wakes.where(wake -> wake.isWithin(wait) && (gate.contains("lock") || !isForLock(wake)));
            assertThat(own).hasSizeLessThanOrEqualTo(wait.longArg("cause") == 0 ? 0 : 1);
            for (Slice wake : own) {
                assertThat(wake.sources().one().parent().args()).containsEntry("id", wait.longArg("cause"));
                withArrow++;
            }
        }
        assertThat(withArrow).isPositive();
    }

    /** A waiter that has had no core since the noise is still awake when the release comes, and needs no unpark. */
    @ParameterizedTest
    @MethodSource("gates")
    @Tag("clock")
    void mostWaitsThatAThreadEndsHaveTheirArrow(String gate) {
        Slices ended = trace.slices("wait").withArg("gate", gate).where(wait -> wait.longArg("cause") != 0);

        assertThat(ended.where(wait -> !wakesOf(wait).isEmpty())).hasSizeGreaterThan(ended.size() * 3 / 4);
    }

    @Test
    void aStrayUnparkOrAnInterruptReleasesNobody() {
        assertThat(trace.slices("noise")).hasSize(Gate.ALL.size() * WaitStorm.ROUNDS);
        assertThat(trace.slices()
                        .where(slice ->
                                slice.parent() != null && slice.parent().name().equals("noise"))
                        .where(slice -> !releasesAMonitor(slice))
                        .names())
                .isSubsetOf("summed waits", "synchronized");
    }

    @Test
    void amongBargersOnlyAnUnlockEndsAWait() {
        Slices waits = during("barging").on("barger").withArg("kind", "lock");
        Slices timedOut = waits.withArg("timedOut", true);

        assertThat(timedOut)
                .isNotEmpty()
                .allSatisfy(wait -> assertThat(wakesOf(wait)).isEmpty());
        assertThat(waits.where(wait -> !wakesOf(wait).isEmpty()))
                .hasSizeGreaterThan(20)
                .allSatisfy(wait -> {
                    assertThat(releaserOf(wait).track()).isNotEqualTo(wait.track());
                    assertThat(releaserOf(wait).start()).isBetween(wait.start(), wait.end());
                });
        assertThat(during("barging").on("barger").named("unlock").where(unlock -> !releasesAMonitor(unlock)))
                .allSatisfy(unlock -> assertThat(unlock.parent().name()).isEqualTo("release"));
    }

    @Test
    void anUnparkBeforeTheParkEndsNoWait() {
        Slices parks = during("earlyUnpark").named("LockSupport.parkNanos").on("main");

        assertThat(parks.withArg("timedOut", true)).hasSizeGreaterThanOrEqualTo(20);
        assertThat(parks).allSatisfy(park -> assertThat(wakesOf(park)).isEmpty());
        assertThat(during("earlyUnpark").named("unpark")).isEmpty();
    }

    @Test
    void aWaitThatWasShortWhenItWasSignalledStillGetsItsSliceAndArrow() {
        assertThat(during("earlySignal").named("Condition.await").on("main"))
                .hasSize(20)
                .filteredOn(wait -> !wakesOf(wait).isEmpty())
                .hasSize(20)
                .map(this::releaserOf)
                .allMatch(signal ->
                        signal.name().equals("signal") && signal.track().name().equals("signaller"));
    }

    /** Threads that load a class at the same time may wait for each other's monitors. */
    private static boolean releasesAMonitor(Slice slice) {
        return slice.targets().stream().anyMatch(wake -> wake.parent().name().equals("synchronized"));
    }

    private static boolean isForLock(Slice wake) {
        return wake.parent().stringArg("kind").equals("lock");
    }
}
