package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Sites;
import dev.rocprofsys.e2e.programs.Suite;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestIT extends EndToEnd {
    @ParameterizedTest
    @CsvSource({"spring, GET /orders/{id}", "jetty, GET /orders/*", "jdk, GET /orders/*", "netty, GET /orders/*"})
    void eachRequestIsOneSliceUntilItsAnswer(String server, String orders) throws Exception {
        Run run = site(server, "/orders/N?token=hush", "/later", "/missing").run();
        Trace trace = run.trace();
        Slices requests = trace.slices().on("Requests");

        assertThat(run.stderr()).doesNotContain("Not recording");
        assertThat(requests.names()).containsOnly(orders, "GET /later", "GET /missing");
        assertThat(requests.named(orders).withArg("status", 200L)).hasSize(Sites.ROUNDS);
        assertThat(requests.named("GET /missing").withArg("status", 404L)).hasSize(Sites.ROUNDS);
        assertThat(requests.named("GET /later")).hasSize(Sites.ROUNDS).allSatisfy(request -> {
            assertThat(request.duration()).isGreaterThanOrEqualTo(Sites.SLEEP_MILLIS * MILLISECOND);
            assertThat(request.targets().names()).containsExactlyInAnyOrder("serve request", "respond");
        });
        assertThat(Files.readString(run.traceFile(), ISO_8859_1)).doesNotContain("hush");
    }

    @Test
    void eachTestIsASliceAroundItsFixtures() throws Exception {
        Trace trace = withLibraries().command(Suite.class.getName()).run().trace();
        Slice suite = trace.slice("suite Suite");

        assertThat(trace.slices("test Suite.passes").withArg("status", "successful"))
                .hasSize(3);
        assertThat(trace.slice("test Suite.fails").stringArg("status")).isEqualTo("failed");
        assertThat(trace.slices("fixture Suite.setUp")).hasSize(4).allSatisfy(fixture -> {
            assertThat(fixture.parent().name()).startsWith("test Suite.");
            assertThat(fixture.parent().parent()).isEqualTo(suite);
        });
    }

    private Jvm site(String... arguments) {
        return withLibraries().command(Sites.class.getName()).command(arguments);
    }

    /** The servers are among the test's own dependencies. */
    private Jvm withLibraries() {
        return java().options("-cp", System.getProperty("java.class.path"), "-XX:TieredStopAtLevel=1");
    }
}
