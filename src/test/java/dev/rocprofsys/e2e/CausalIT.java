package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.causal.results.Curve;
import dev.rocprofsys.causal.results.Measure;
import dev.rocprofsys.causal.results.Results;
import dev.rocprofsys.e2e.programs.Meetings;
import dev.rocprofsys.e2e.programs.Orders;
import dev.rocprofsys.e2e.programs.Shapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How close predictions come is a matter of speed, and so for the benchmarks. */
class CausalIT extends EndToEnd {
    private static final String QUERY = Orders.class.getName() + ".query";

    @Test
    void delaysArePaidAndCreditedWhereverThreadsMeet() throws Exception {
        Run run = endToEnd(java(Meetings.class), "Meetings.selected", 100).run().succeeded();

        assertThat(run.stdout().lines())
                .hasSize(Runtime.version().feature() >= 21 ? 48 : 25)
                .allMatch(line -> line.startsWith("yes "));
    }

    @Test
    void wovenCodeBehavesAsBeforeAndStillCompiles() throws Exception {
        Run plain = java(Shapes.class).withoutAgent().run().succeeded();

        for (String unit : List.of("function", "line")) {
            Path log = folder.resolve(unit + ".log");
            endToEnd(java(Shapes.class), "Shapes", 50)
                    .set("causal_mode", unit)
                    .options("-Xcomp", "-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,*Shapes::*")
                    .options("-Xlog:monitormismatch=info,jit+compilation=debug:file=" + log)
                    .run()
                    .behavedLike(plain);

            assertThat(Files.readString(log))
                    .contains("Shapes::nested")
                    .doesNotContain("Monitor mismatch", "not compilable", "handled by itself");
        }
    }

    @Test
    void withNoScopeItExperimentsWhereTimeIsSpent() throws Exception {
        Run run = orders(2).set("causal_fixed_speedup", "0,50").run().succeeded();

        assertThat(Results.read(coz()).curves())
                .filteredOn(curve -> curve.selected().equals(QUERY))
                .map(curve -> curve.measure() + " " + curve.point())
                .containsExactly("THROUGHPUT a?b:c?d", "LATENCY order", "LATENCY pushed");
        assertThat(experiments()).allSatisfy(experiment -> {
            long delay = experiment.get("total_delay").getAsLong();
            assertThat(delay > 0).isEqualTo(experiment.get("virtual_speedup").getAsInt() > 0);
            assertThat(experiment.get("duration").getAsLong() + delay)
                    .isEqualTo(experiment.get("experiment_time").getAsLong());
        });
        assertThat(run.files())
                .containsOnly("causal/experiments.coz", "causal/experiments.json", "causal/experiments.txt");
        assertThat(run.messages()).hasSize(2);
        assertThat(run.stderr()).contains("Too little data", "Run for longer").doesNotContain("making");
    }

    @Test
    void aKilledRunKeepsItsExperimentsAndTheNextAddsToThem() throws Exception {
        byLineWithoutTheApi(orders(2, "forever"), 0).runUntil("enough", ProcessHandle::destroyForcibly);
        int before = Results.read(coz()).experiments();
        byLineWithoutTheApi(orders(before + 1, "unmarked"), 30).run().succeeded();

        assertThat(records()).hasSize(2);
        assertThat(experiments().size()).isBetween(before, Results.read(coz()).experiments());
        assertThat(Results.read(coz()).curves()).singleElement().satisfies(curve -> {
            assertThat(curve.selected()).matches("dev/rocprofsys/e2e/programs/Orders.java:\\d+");
            assertThat(curve.point()).isEqualTo("Orders.query");
        });
    }

    @Test
    void theLaunchersWholeRunsLearnFromTheFirstWhatToSpeedUp() throws Exception {
        String classPath = Jvm.TEST_CLASSES.toString();
        Run run = causal(java().withoutAgent())
                .command("-jar", Jvm.AGENT_JAR.toString(), "causal", "-e", "-s", "40", "-n", "2", "--")
                .command(System.getProperty("java.home") + "/bin/java", "-cp", classPath, Sleeper.class.getName())
                .run()
                .succeeded();

        assertThat(run.stderr())
                .containsOnlyOnce("This run is a baseline")
                .containsOnlyOnce("Too little data to rank anything")
                .contains("2 experiments in ");
        List<Curve> curves = Results.read(coz()).curves();
        assertThat(curves).map(Curve::selected).containsExactly(Sleeper.class.getName() + ".nap");
        assertThat(curves).map(Curve::measure).containsExactly(Measure.RUN_TIME);
        assertThat(experiments().get(1).get("total_delay").getAsLong()).isGreaterThanOrEqualTo(399 * MILLISECOND);
    }

    @Test
    void aWholeRunThatASignalCutsShortIsNoExperiment() throws Exception {
        Run run = endToEnd(orders(0, "forever"), "Orders::query", 20).runUntil("enough", ProcessHandle::destroy);

        assertThat(run.stderr()).contains("a signal cut it short");
        assertThat(Results.read(coz()).experiments()).isZero();
    }

    @Test
    void itSaysWhyNothingWasMeasured() throws Exception {
        Run run = causal(java(Sleeper.class))
                .set("causal_progress", "Missing::method")
                .set("causal_fixed_speedup", "150")
                .run()
                .succeeded();

        assertThat(run.messages())
                .satisfiesExactly(
                        line -> assertThat(line).contains("CAUSAL_FIXED_SPEEDUP=150", "from 0 to 100"),
                        line -> assertThat(line).contains("No progress point was reached", "Profiler.progress"),
                        line -> assertThat(line).contains("No method matched Missing::method"));
    }

    static final class Sleeper {
        private Sleeper() {}

        public static void main(String[] args) throws InterruptedException {
            nap();
        }

        private static void nap() throws InterruptedException {
            Thread.sleep(1000);
        }
    }

    private Jvm causal(Jvm jvm) throws IOException {
        return jvm.workingIn(Files.createDirectories(folder.resolve("work")))
                .set("mode", "causal")
                .set("output_path", ".")
                .set("time_output", "off");
    }

    private Jvm endToEnd(Jvm jvm, String scope, int speedup) throws IOException {
        return causal(jvm)
                .set("causal_end_to_end", "on")
                .set("causal_function_scope", scope)
                .set("causal_fixed_speedup", speedup);
    }

    private Jvm orders(int experiments, String... option) throws IOException {
        return causal(java(Orders.class, coz().toString(), Integer.toString(experiments))
                .command(option));
    }

    private static Jvm byLineWithoutTheApi(Jvm jvm, int speedup) {
        return jvm.set("causal_mode", "line")
                .set("causal_function_scope", "Orders::query")
                .set("causal_progress", Orders.class.getName() + "::query")
                .set("causal_fixed_speedup", speedup);
    }

    private Path coz() {
        return folder.resolve("work/causal/experiments.coz");
    }

    private List<JsonElement> records() throws IOException {
        return JsonParser.parseString(Files.readString(coz().resolveSibling("experiments.json")))
                .getAsJsonObject()
                .getAsJsonObject("rocprofsys")
                .getAsJsonObject("causal")
                .getAsJsonArray("records")
                .asList();
    }

    private List<JsonObject> experiments() throws IOException {
        return records().stream()
                .flatMap(run -> run.getAsJsonObject().getAsJsonArray("experiments").asList().stream())
                .map(JsonElement::getAsJsonObject)
                .toList();
    }
}
