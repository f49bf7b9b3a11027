package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.finding.Finding;
import dev.rocprofsys.analysis.finding.Finding.Kind;
import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Servers whose threads each serve one request of 100 ms after another, for two seconds. */
class RequestFindingsTest extends Sketched {
    private static final String MAIN = "shop.Server.main";
    private static final String HANDLER = "shop.Orders.get";

    private final Row main = sketch.program("app", 0, 2000);

    private interface Handler {
        void serve(Row thread, int start);
    }

    @ParameterizedTest
    @CsvSource({"16, true", "2, false"})
    void waitsForACoreAreTheFaultOnlyOfRequestsThatFillThem(int threads, boolean isFault) throws IOException {
        serve(threads, (thread, start) -> {
            thread.sample("cpu", start + 10, start + 30, HANDLER, "shop.Orders.rank:7");
            thread.clocks(start + 99.95, (start + 100) * 0.2).with("runnable_ns", (start + 100) * 800_000L);
        });

        if (isFault) {
            assertOnly(Kind.SERIAL_PHASE, 50, "shop.Orders.rank:7");
        } else {
            assertThat(report().findings()).isEmpty();
        }
    }

    @Test
    void aRowOfWaitsForAClientsThreadsIsOneOfCalls() throws IOException {
        serve(2, (thread, start) -> {
            for (int call = 0; call < 10; call++) {
                double from = start + 0.2 + 9.9 * call;
                thread.waitAt(WaitKind.FUTURE, "Future.get", from, from + 9.8, null, HANDLER, "shop.Prices.fetch:3");
            }
        });

        assertOnly(Kind.BLOCKED_PATH, 88, "shop.Prices.fetch:3");
        assertThat(first().evidence()).contains("10 waits, one after another");
    }

    @Test
    void aRowOfSleepsIsNone() throws IOException {
        serve(2, (thread, start) -> {
            for (int retry = 0; retry < 10; retry++) {
                thread.sleep(start + 0.2 + 9.9 * retry, start + 10 + 9.9 * retry, HANDLER, "shop.Retry.pause:3");
            }
        });

        assertThat(first().title()).endsWith("blocks for long");
    }

    @Test
    void requestsThatUseTheCoresAndNeverLackOneAreFine() throws IOException {
        serve(8, (thread, start) -> {
            thread.sample("cpu", start, start + 40, HANDLER, "shop.Orders.rank:7");
            thread.sleep(start + 40, start + 80, HANDLER, "shop.Db.query");
            thread.sleep(start + 80.1, start + 99.8, HANDLER, "shop.Db.update");
            thread.clocks(start + 99.95, (start + 100) * 0.4);
        });

        assertThat(report().findings()).isEmpty();
    }

    @Test
    void shortWaitsWithNoStackGetOnlyTheFramesThatAllOthersShare() throws IOException {
        serve(2, (thread, start) -> {
            String caller = start == 0 ? "shop.Orders.warmUp" : "shop.Orders.load";
            thread.waitAt(WaitKind.MONITOR, "synchronized", start + 1, start + 11, null, caller, "shop.Log.add:5")
                    .with("lock", "shop.Log@1");
            thread.summedWaits(WaitKind.MONITOR, "synchronized", start + 11, start + 99, 80)
                    .with("lock", "shop.Log@1");
        });

        assertThat(first().place()).startsWith("shop.Log.add:5").doesNotContain("shop.Orders.warmUp");
    }

    @Test
    void shortWaitsWithNoStackCountWithTheOthersForTheirLock() throws IOException {
        serve(2, (thread, start) -> {
            thread.waitAt(WaitKind.MONITOR, "synchronized", start + 1, start + 31, null, HANDLER, "shop.Log.add:5")
                    .with("lock", "shop.Log@1");
            thread.summedWaits(WaitKind.MONITOR, "synchronized", start + 31, start + 99, 60)
                    .with("lock", "shop.Log@1");
        });

        assertThat(report().findings()).hasSize(1);
        assertThat(first().kind()).isEqualTo(Kind.HOT_LOCK);
        assertThat(first().place()).startsWith("shop.Log.add:5");
        assertThat(millis(first().costNs())).isBetween(80, 95);
    }

    @Test
    void aLockThatIsTakenInTwoMethodsLendsNeitherItsShortWaits() throws IOException {
        serve(2, (thread, start) -> {
            thread.waitAt(WaitKind.MONITOR, "synchronized", start + 1, start + 11, null, HANDLER, "shop.Log.add:5")
                    .with("lock", "shop.Log@1");
            thread.waitAt(WaitKind.MONITOR, "synchronized", start + 12, start + 22, null, HANDLER, "shop.Log.flush:9")
                    .with("lock", "shop.Log@1");
            thread.summedWaits(WaitKind.MONITOR, "synchronized", start + 31, start + 99, 60)
                    .with("lock", "shop.Log@1");
        });

        assertThat(first().kind()).isEqualTo(Kind.HOT_LOCK);
        assertThat(first().place()).isEmpty();
    }

    private Finding first() throws IOException {
        return report().findings().get(0);
    }

    private void serve(int threads, Handler handler) {
        main.waitAt(WaitKind.LATCH, "CountDownLatch.await", 0.1, 1999.9, null, MAIN);
        for (int i = 0; i < threads; i++) {
            Row thread = main.thread("http-" + i);
            Row lane = main.track("Requests");
            thread.clocks(0.01, 0);
            for (int start = 0; start < 2000; start += 100) {
                Span request = lane.slice("http", "GET /orders", start + 0.05, start + 99.9)
                        .with("status", 200);
                thread.slice("http", "serve request", start + 0.1, start + 99.9).after(request);
                handler.serve(thread, start);
            }
        }
    }
}
