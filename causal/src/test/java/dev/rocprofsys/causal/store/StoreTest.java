package dev.rocprofsys.causal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.causal.progress.Point.Counts;
import dev.rocprofsys.causal.results.Curve;
import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.causal.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    private static final Location QUERY = new Location("a.Db.query", "a/Db.java", 0);
    private static final Map<Location, Long> SAMPLES = Map.of(QUERY, 7L);

    @TempDir
    Path folder;

    private ResultFiles files;

    @BeforeEach
    void nameFiles() {
        files = new ResultFiles(folder.resolve("causal/experiments"));
    }

    @Test
    void whatIsStoredIsReadBack() throws IOException {
        Store store = new Store(files, false);
        store.add(outcome(0), SAMPLES);
        store.add(outcome(25), SAMPLES);
        store.finish(SAMPLES);

        List<Curve> curves = store.results().curves();
        assertThat(curves).map(Curve::point).containsExactly("größe?a:\"b\"", "serve");
        assertThat(curves.get(0).predictions().get(0).gain()).isCloseTo(25, within(1e-6));
        assertThat(curves.get(1).predictions().get(0).gain()).isCloseTo(50, within(1e-6));
        assertThat(store.results().samples()).isEqualTo(SAMPLES);
    }

    @Test
    void lessThanOneRegionInFlightIsAWholeNumberForCozsViewer() throws IOException {
        new Store(files, false).add(outcome(0), SAMPLES);

        assertThat(Files.readAllLines(files.coz()))
                .contains("latency-point\tname=serve\tarrivals=11\tdepartures=10\tdifference=500000"
                        + "\tin-flight=0.500000000");
    }

    @Test
    void theJsonHasWhatTheNativeToolsValidatorReads() throws IOException {
        new Store(files, false).add(outcome(25), SAMPLES);

        JsonObject experiment = experiments().get(0);
        JsonObject selection = experiment.getAsJsonObject("selection");
        assertThat(experiment.get("virtual_speedup").getAsInt()).isEqualTo(25);
        assertThat(experiment.get("duration").getAsLong()).isEqualTo(750);
        assertThat(selection.get("symbol_address").getAsLong()).isNotZero();
        assertThat(selection.getAsJsonObject("info").get("dfunc").getAsString()).isEqualTo("a.Db.query");
        assertThat(experiment.getAsJsonArray("progress_points"))
                .map(JsonElement::getAsJsonObject)
                .map(point -> point.get("delta") + " " + point.get("arrival") + " " + point.get("departure"))
                .containsExactly("10 0 0", "0 11 10");
        assertThat(records().get(0).getAsJsonObject().getAsJsonArray("samples")).hasSize(1);
    }

    @Test
    void bothFilesAreWholeAfterEveryExperimentOfRunsThatOverlap() throws IOException {
        Random random = new Random(1);
        List<Store> runs = new ArrayList<>();
        List<Integer> speedups = new ArrayList<>();
        for (int speedup = 0; speedup <= 100; speedup++) {
            if (runs.isEmpty() || random.nextInt(20) == 0) {
                runs.add(new Store(files, false));
            }
            // The text after the last experiment grows and shrinks.
            Map<Location, Long> samples = new HashMap<>();
            random.ints(random.nextInt(9), 1, 99).forEach(line -> samples.put(new Location("é.f", "é.java", line), 1L));
            runs.get(random.nextInt(runs.size())).add(outcome(speedup), samples);
            speedups.add(speedup);

            assertThat(experiments())
                    .map(experiment -> experiment.get("virtual_speedup").getAsInt())
                    .isEqualTo(speedups);
            assertThat(Results.read(files.coz()).experiments()).isEqualTo(speedups.size());
        }
    }

    @Test
    void damagedFilesLoseNothingAndTakeNewExperiments() throws IOException {
        new Store(files, false).add(outcome(0), SAMPLES);
        Files.writeString(files.coz(), "experiment\tselec", StandardOpenOption.APPEND);
        Files.writeString(files.json(), "{\"rocprofsys\": half");

        new Store(files, false).add(outcome(25), SAMPLES);

        assertThat(Results.read(files.coz()).experiments()).isEqualTo(2);
        assertThat(experiments()).hasSize(1);
        try (Stream<Path> all = Files.list(files.json().getParent())) {
            assertThat(all.filter(file -> file.toString().contains(".json.")))
                    .singleElement()
                    .satisfies(aside -> assertThat(aside).hasContent("{\"rocprofsys\": half"));
        }
    }

    @Test
    void aResetStartsAfresh() throws IOException {
        new Store(files, false).add(outcome(0), SAMPLES);
        new Store(files, true).add(outcome(25), SAMPLES);

        assertThat(Results.read(files.coz()).experiments()).isEqualTo(1);
        assertThat(experiments()).hasSize(1);
    }

    /** The period falls by the speedup, and the latency by twice that. */
    private static Outcome outcome(int speedup) {
        List<Counts> points = List.of(
                new Counts("größe\ta=\"b\"", false, 10, 0, 0),
                new Counts("serve", true, 10, 11, Math.max(0, 500 - 10 * speedup)));
        return new Outcome(QUERY, speedup, false, 1, 1000, 10L * speedup, 10L * speedup, 1000, points);
    }

    private List<JsonElement> records() throws IOException {
        return JsonParser.parseString(Files.readString(files.json()))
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
