package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.ManyWaits;
import dev.rocprofsys.perfetto.testing.Slices;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class WaitTotalsIT extends Scenarios {
    WaitTotalsIT() {
        super(ManyWaits.class);
    }

    @Test
    void shortWaitsAreSummedByWhatTheyWaitedFor() {
        assertAllAreThere("First", ManyWaits.SHORT_WAITS, 100_000);
        assertThat(countOf(waitsFor("Second"))).isEqualTo(ManyWaits.SHORT_WAITS);
        assertThat(waitsFor("First").named("summed waits"))
                .anySatisfy(sum -> assertThat(sum.stringArg("stack")).contains("ManyWaits.park"))
                .noneMatch(sum -> sum.args().containsKey("waker_tid"));
    }

    @Test
    void theWaitsOfShortThreadsAddUpToo() {
        assertAllAreThere("Brief", ManyWaits.SHORT_THREADS, 200_000);
    }

    @Test
    void waitsThatComeTooFastKeepTheirTotals() {
        assertAllAreThere("Fast", ManyWaits.FAST_WAITS, 1_000_000);
        assertThat(waitsFor("Fast").named("summed waits")).isNotEmpty();
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void soDoThoseOfVirtualThreadsThatAreLeftOut() {
        assertAllAreThere("OfVirtual", ManyWaits.VIRTUAL_THREADS, 2_000_000);
        assertThat(waitsFor("OfVirtual").withArg("virtual", true)).isNotEmpty();
    }

    @Test
    @Tag("clock")
    void sightingsOfAMonitorAddUpToTheTimeThatItCost() {
        assertThat(nanosOf(waitsFor("Hot")) / trace.counter("Hot").get(0)).isBetween(0.85, 1.15);
        assertThat(waitsFor("Hot").named("summed waits"))
                .as("written as they grow")
                .hasSizeGreaterThan(20);
    }

    /** The program's clock is read outside of the agent's, and a park lasts about as long as it asks for, or longer. */
    private void assertAllAreThere(String blocker, long count, long nanosEach) {
        assertThat(countOf(waitsFor(blocker))).isEqualTo(count);
        assertThat(nanosOf(waitsFor(blocker)))
                .isBetween(
                        count * nanosEach * 9 / 10,
                        trace.counter(blocker).get(0).longValue());
    }

    private Slices waitsFor(String blocker) {
        return trace.slices()
                .where(slice -> slice.args().get("lock") instanceof String lock && lock.contains(blocker + "@"));
    }

    private static long countOf(Slices waits) {
        return waits.stream()
                .mapToLong(wait -> wait.isInstant() ? wait.longArg("count") : 1)
                .sum();
    }

    private static long nanosOf(Slices waits) {
        return waits.stream()
                .mapToLong(wait -> wait.isInstant() ? wait.longArg("total_ns") : wait.duration())
                .sum();
    }
}
