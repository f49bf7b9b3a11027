package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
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
        Run run = withLibraries().command(Suite.class.getName()).run();
        Trace trace = run.trace();
        Slice suite = trace.slice("suite Suite");

        assertThat(trace.slices("test Suite.passes").withArg("status", "successful"))
                .hasSize(3);
        assertThat(trace.slice("test Suite.fails").stringArg("status")).isEqualTo("failed");
        assertThat(trace.slices("fixture Suite.setUp")).hasSize(4).allSatisfy(fixture -> {
            assertThat(fixture.parent().name()).startsWith("test Suite.");
            assertThat(fixture.parent().parent()).isEqualTo(suite);
        });
        assertThat(command("report", run.traceFile().toString()).stdout()).containsPattern("fixture Suite.setUp +4 ");
    }

    @Test
    void theReportFollowsARequestAcrossThreadsAndFindsTheBlockedLoop() throws Exception {
        JsonObject report = report(stoppedOnceAnswered(site("netty", "/blocking", "/later")));
        JsonObject finding = report.getAsJsonArray("findings").get(0).getAsJsonObject();
        JsonObject largest =
                operation(report, "GET /later").getAsJsonArray("time").get(0).getAsJsonObject();

        assertThat(report.get("service").getAsBoolean()).isTrue();
        assertThat(finding.get("kind").getAsString()).isEqualTo("blocked_event_loop");
        assertThat(finding.get("operation").getAsString()).isEqualTo("GET /blocking");
        assertThat(finding.get("place").toString()).contains("Sites.lookUp");
        assertThat(largest.get("name").getAsString()).startsWith("Thread.sleep in Sites.lookUp");
        assertThat(largest.get("ns").getAsLong()).isGreaterThan((Sites.SLEEP_MILLIS - 1) * MILLISECOND);
    }

    @Test
    void countsOutlastTheThrottleAndTheRing() throws Exception {
        int rounds = 25_000;
        Run run = stoppedOnceAnswered(
                site("netty", "/orders/N").options("-Drounds=" + rounds).set("perfetto_buffer_size_kb", 512));

        assertThat(Trace.loadUnfinished(run.traceFile()).slices("GET /orders/*"))
                .hasSizeBetween(1, rounds / 2);
        assertThat(operation(report(run), "GET /orders/*").get("count").getAsInt())
                .isEqualTo(rounds);
    }

    @Test
    void theGateNamesTheSlowerRequest() throws Exception {
        String before = stoppedOnceAnswered(site("netty", "/later", "/missing"))
                .traceFile()
                .toString();
        String after = stoppedOnceAnswered(site("netty", "/later", "/missing").options("-Dsleep=80"))
                .traceFile()
                .toString();
        Run slower = command("diff", before, after, "--fail-above", "50");

        assertThat(slower.exitCode()).isOne();
        assertThat(slower.stderr()).contains("allows: GET /later");
        assertThat(slower.stdout()).contains("Why: Thread.sleep in Sites.lookUp");
        assertThat(command("diff", after, before, "--fail-above", "50", "--only", "GET /later")
                        .exitCode())
                .isZero();
        assertThat(command("diff", after, before, "--fail-above", "50", "--only", "GET /typo")
                        .exitCode())
                .isEqualTo(2);
    }

    private static Run stoppedOnceAnswered(Jvm site) throws Exception {
        return site.options("-Dstay=true").runUntil("answered", ProcessHandle::destroy);
    }

    private JsonObject report(Run run) throws Exception {
        return JsonParser.parseString(
                        command("report", "--json", run.traceFile().toString()).stdout())
                .getAsJsonObject();
    }

    private static JsonObject operation(JsonObject report, String name) {
        return report.getAsJsonArray("operations").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(operation -> operation.get("name").getAsString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Run command(String... words) throws Exception {
        return java().withoutAgent()
                .options("-XX:TieredStopAtLevel=1", "-jar", Jvm.AGENT_JAR.toString())
                .command(words)
                .run();
    }

    private Jvm site(String... arguments) {
        return withLibraries().command(Sites.class.getName()).command(arguments);
    }

    /** The servers are among the test's own dependencies. */
    private Jvm withLibraries() {
        return java().options("-cp", System.getProperty("java.class.path"), "-XX:TieredStopAtLevel=1");
    }
}
