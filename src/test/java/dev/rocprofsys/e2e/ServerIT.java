package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Servers;
import dev.rocprofsys.perfetto.testing.Slice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerIT extends Scenarios {
    ServerIT() {
        super(Servers.class);
    }

    /** The servers are among the test's own dependencies. */
    @Override
    Jvm configure(Jvm jvm) {
        return jvm.options(
                "-cp",
                System.getProperty("java.class.path"),
                "-Dslf4j.internal.verbosity=ERROR",
                "-Dio.netty.noUnsafe=true");
    }

    @ParameterizedTest
    @CsvSource({"tomcat, http-nio-127.0.0.1-auto-1-exec", "jetty, jetty", "netty, handlers"})
    void eachRequestIsInATaskWithItsQueueWait(String server, String pool) {
        assertThat(during(server).named("request"))
                .hasSize(Servers.CLIENTS * Servers.REQUESTS_PER_CLIENT)
                .extracting(Slice::parent)
                .map(around -> around.name().equals("serve request") ? around.parent() : around)
                .allSatisfy(task -> {
                    assertQueuedSinceItsSubmission(task);
                    assertThat(submissionOf(task).stringArg("pool")).startsWith(pool);
                });
    }

    @Test
    void aNettyTimerIsDrawnOnceAndACancelledTaskNever() {
        Slice timer = around("timer");

        assertThat(tasksOf("nettyTimer").names()).noneMatch(name -> name.contains("PromiseTask"));
        assertThat(tasksOf("nettyTimer").named(timer.name())).containsExactly(timer);
        assertThat(timer.longArg("queue_wait_ns"))
                .isLessThan(timer.start() - submissionOf(timer).start());
    }
}
