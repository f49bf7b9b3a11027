package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.e2e.programs.Blocking;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A peer cannot see that a thread has blocked in the kernel, so it acts after a delay. */
@Tag("clock")
class BlockingIT extends Scenarios {
    private static final boolean MONITORS_PIN = Runtime.version().feature() < 24;

    BlockingIT() {
        super(Blocking.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"socket", "virtualSocket"})
    void aReadHasItsPeerAndItsBytesAndNoArrow(String scenario) {
        Slice read = waitsIn(scenario).named("socket read").one();

        assertThat(waitsIn(scenario).named("LockSupport.park"))
                .as("the JDK's pollers are idle")
                .isEmpty();
        assertThat(read.args())
                .containsEntry("address", "127.0.0.1")
                .containsEntry("port", trace.counter(scenario).get(0).longValue())
                .containsEntry("bytesRead", 3L);
        assertThat(read.stringArg("stack")).contains("Blocking.lambda$talk");
        assertThat(wakesOf(read)).isEmpty();
    }

    @Test
    void channelsAndServersBlockToo() {
        assertThat(waitsIn("channel").names()).containsExactly("socket read", "socket write", "socket accept");
        assertThat(waitsIn("datagram").names()).containsExactly("socket read");
    }

    @Test
    void aThreadInASelectorIsIdle() {
        assertThat(waitsIn("selector")).isEmpty();
        assertThat(during("selector").named("Thread.run").one().args()).containsKeys("idle_ns", "select_ns");
    }

    @Test
    void theActionThatASelectorRunsIsNot() {
        assertThat(waitsIn("selectorsAction").names()).containsExactly("Thread.sleep");
    }

    @Test
    void aSlowReadOfAFileHasItsPath() {
        assertThat(waitsIn("file").named("file read").one().args()).containsEntry("path", "fifo");
    }

    @Test
    void anInterruptEndsASleepAndATimeoutALastingWait() {
        Slices waits = waitsIn("sleep");

        assertThat(waits.get(0).name()).isEqualTo("Thread.sleep");
        assertThat(waits.get(0).duration()).isGreaterThanOrEqualTo(5 * EndToEnd.MILLISECOND);
        assertThat(waits.named("Semaphore.tryAcquire").one().args())
                .containsEntry("lasting", true)
                .containsEntry("timedOut", true);
    }

    @Test
    void aJoinThatGivesUpHasTimedOut() {
        assertThat(waitsIn("impatientJoin").named("Thread.join").one().args()).containsEntry("timedOut", true);
    }

    @Test
    void aParkOnAnyFutureIsAWaitForATask() {
        assertThat(waitsIn("librarysFuture").named("Future.get").one().args())
                .contains(entry("kind", "future"), entry("timedOut", true));
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void onlyASleepInsideAMonitorCanPin() {
        assertThat(waitsIn("virtualSleep").named("Thread.sleep"))
                .map(sleep -> sleep.args().containsKey("pinned"))
                .containsExactly(false, MONITORS_PIN, false);
    }

    @Test
    void aWaitForAMonitorHasAnArrowFromItsOwner() {
        Slice wait = waitsIn("monitor").named("synchronized").one();

        assertThat(wait.args()).containsEntry("owner", "main");
        assertThat(wait.duration()).isGreaterThan(200 * EndToEnd.MILLISECOND);
        assertThat(releaserOf(wait).track().name()).isEqualTo("main");
        assertThat(releaserOf(wait).stringArg("stack")).contains("Blocking.contend");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aVirtualThreadWaitsForAMonitorInsideItsLife() {
        Slice wait = waitsIn("virtualMonitor").named("synchronized").one();

        assertThat(wait.parent().name()).isEqualTo("VirtualThread.run");
        assertThat(wait.duration()).isGreaterThan(200 * EndToEnd.MILLISECOND);
        assertThat(wait.args().containsKey("pinned")).isEqualTo(MONITORS_PIN);
        assertThat(wait.stringArg("stack")).contains("Blocking.lambda$contend");
    }

    /** Loading a class may wait for a file or a monitor for a moment. */
    private Slices waitsIn(String scenario) {
        return during(scenario)
                .where(slice -> !slice.isInstant() && slice.args().containsKey("kind"))
                .where(wait -> !wait.track().name().equals("main")
                        && !String.valueOf(wait.args().get("stack")).contains("ClassLoader"));
    }
}
