package dev.rocprofsys.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.analysis.output.Json;
import dev.rocprofsys.analysis.output.Summary;
import dev.rocprofsys.analysis.page.ReportPage;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FormsTest extends Sketched {
    private static final String HOSTILE = "</script><!--\u001b[2J\r\n\u202e@TRACE@ $1 %s é";

    private final Row main = sketch.program("app", 0, 1000);

    @Test
    void theJsonHasThePromisedFields() throws IOException {
        main.slice("ompt", "parallel A.run", 0, 100);
        main.submit("pool", 200, main.thread("worker"), "Job", 210, 300);

        JsonObject json = JsonParser.parseString(Json.of(report())).getAsJsonObject();

        assertThat(json.get("wall_ns").getAsLong()).isEqualTo(1_000_000_000);
        assertThat(firstOf(json, "critical_path").keySet()).contains("name", "ns");
        assertThat(firstOf(json, "parallel_regions").keySet())
                .contains("name", "count", "wall_ns", "work_ns", "efficiency");
        assertThat(firstOf(json, "pools").keySet()).contains("name", "tasks", "queue_wait_p50_ns", "queue_wait_p99_ns");
    }

    @Test
    void namesStayText() throws IOException {
        main.region(HOSTILE, 0, 1000);
        String json = Json.of(report());

        assertThat(Summary.of(report()))
                .contains("</script><!--?[2J???@TRACE@ $1 %s é")
                .doesNotContain("\u001b");
        assertThat(json).isASCII();
        assertThat(firstOf(JsonParser.parseString(json).getAsJsonObject(), "critical_path")
                        .get("name")
                        .getAsString())
                .isEqualTo(HOSTILE);
        assertThat(new String(page(), StandardCharsets.UTF_8))
                .contains("@TRACE@ $1 %s é")
                .doesNotContain("<!--");
    }

    @Test
    void manyLongNamesStillFitAScreenAndAPage() throws IOException {
        Row worker = main.thread("worker");
        for (int i = 0; i < 400; i++) {
            String name = i + "<".repeat(1000);
            main.slice("ompt", "parallel " + name, 2 * i, 2 * i + 1);
            main.submit(name, 2 * i + 1.5, worker, name, 2 * i + 2, 2 * i + 3);
            for (String source : new String[] {"cpu", "wall", "alloc", "lock"}) {
                main.sample(source, 2 * i, 2 * i + 10, "a.A.m" + name, "a.B.m" + name);
            }
        }

        assertThat(Summary.of(report()).lines())
                .hasSizeLessThanOrEqualTo(Summary.HEIGHT)
                .allMatch(line -> line.length() <= 100);
        assertThat(page().length).isBetween(1_000_000, 5_000_000);
    }

    @Test
    void thePageFindsTheExperimentsOfAnotherRunOfItsProgram() throws IOException {
        String experiment =
                "experiment\tselected=a.Db.query\tspeedup=%s\tduration=9\nthroughput-point\tname=p\tdelta=9\n";
        Path causal = Files.createDirectories(folder.resolve("rocprofsys-app-output/earlier/causal"));
        Files.writeString(causal.resolve("experiments.coz"), experiment.formatted(0) + experiment.formatted(0.5));
        Analysis analysis = Analysis.of(sketch.write(folder.resolve("rocprofsys-app-output/now"), CORES), share -> {});

        assertThat(ReportPage.of(analysis, analysis.report()).html()).contains("\"selected\":\"a.Db.query\"");
    }

    private byte[] page() throws IOException {
        Analysis analysis = analysis();
        return ReportPage.of(analysis, analysis.report()).html().getBytes(StandardCharsets.UTF_8);
    }

    private static JsonObject firstOf(JsonObject json, String list) {
        return json.getAsJsonArray(list).get(0).getAsJsonObject();
    }
}
