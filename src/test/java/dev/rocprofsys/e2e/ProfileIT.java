package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Hello;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfileIT extends EndToEnd {
    private record Row(long count, double seconds) {}

    static class Works {
        public static void main(String[] args) throws Exception {
            Thread worker = new Thread(() -> spin("on worker"), "worker");
            worker.start();
            worker.join();
            for (int i = 0; i < 3; i++) {
                Profiler.pushRegion("round");
                spin("spin");
                Profiler.pushRegion("sleep");
                Thread.sleep(50);
                Profiler.popRegion("round");
            }
            burn();
        }

        static void spin(String region) {
            Region open = Profiler.region(region);
            burn();
            open.close();
        }

        static void burn() {
            long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() + 50_000_000;
            while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < end) {
                Thread.onSpinWait();
            }
        }
    }

    @Test
    void theProfileAgreesWithTheTraceAndTellsCpuTimeFromWaiting() throws Exception {
        Run run = profiled(java(Works.class))
                .set("timemory_components", "wall_clock thread_cpu_clock")
                .run()
                .succeeded();

        Map<String, Row> wall = rows(run, "wall_clock");
        assertThat(wall.get("|0>>> |_round").count()).isEqualTo(3);
        assertThat(wall.get("|0>>>   |_sleep").seconds()).isGreaterThanOrEqualTo(0.15);
        assertThat(wall.get("|1>>> |_on worker").seconds())
                .isCloseTo(run.trace().slice("on worker").duration() / 1e9, within(1e-6));
        Map<String, Row> cpu = rows(run, "thread_cpu_clock");
        assertThat(cpu.get("|0>>>   |_spin").seconds()).isBetween(0.15, 0.2);
        assertThat(cpu.get("|0>>>   |_sleep").seconds()).isLessThan(0.02);
        assertThat(cpu.get("|1>>> Thread.run").seconds()).isBetween(0.05, 0.15);
        assertThat(cpu.get("|0>>> ProfileIT$Works").seconds())
                .as("with what main did after its last region")
                .isGreaterThan(cpu.get("|0>>> |_round").seconds() + 0.05);
        assertThat(read(run, "wall_clock.txt")).contains("% SELF", "Thread 1: worker");
        assertThat(run.messages()).hasSize(2).last().asString().endsWith("out/wall_clock.txt");
        JsonObject output = run.metadata().getAsJsonObject("output");
        assertThat(output.get("text").toString()).contains("out/wall_clock.txt", "out/thread_cpu_clock.txt");
        assertThat(output.get("json").toString()).contains("out/wall_clock.json", "out/thread_cpu_clock.json");
    }

    static class Floods {
        public static void main(String[] args) throws Exception {
            for (int i = 0; i < 300; i++) {
                Thread thread = new Thread(() -> {});
                thread.start();
                thread.join();
            }
            for (int i = 0; i < 300_000; i++) {
                Profiler.pushRegion("request " + i);
                Profiler.popRegion("request " + i);
            }
        }
    }

    @Test
    void withoutATraceAFloodFitsASmallHeapAndIsCounted() throws Exception {
        Run run = profiled(java(Floods.class))
                .options("-Xmx32m")
                .set("trace", "off")
                .run()
                .succeeded();

        JsonObject counts = run.metadata().getAsJsonObject("profile");
        long folded = counts.get("folded_slices").getAsLong();
        assertThat(folded).isPositive();
        assertThat(counts.get("folded_threads").getAsLong()).isBetween(200L, 300L);
        assertThat(rows(run, "wall_clock").get("|00>>> |_[other]").count()).isEqualTo(folded);
        assertThat(run.files()).noneMatch(file -> file.endsWith(".proto"));
        long withFrames = folded + counts.get("folded_frames").getAsLong();
        assertThat(run.messages())
                .anyMatch(line -> line.matches(".*Profile: .*BUFFER_MEMORY_MB.* " + withFrames + " .*"));
    }

    @Test
    void anExistingFileIsKeptAndAnUnknownComponentCostsOneLine() throws Exception {
        Files.writeString(Files.createDirectories(folder.resolve("work/out")).resolve("wall_clock.txt"), "mine");

        Run run = profiled(java(Hello.class))
                .workingIn(folder.resolve("work"))
                .env("PMI_RANK", 3)
                .set("timemory_components", "peak_rss,wall_clock")
                .set("json_output", "off")
                .set("tree_output", "off")
                .set("verbose", -1)
                .run()
                .succeeded();

        assertThat(read(run, "wall_clock.txt")).isEqualTo("mine");
        assertThat(read(run, "wall_clock-1.txt")).contains("| |3|0>>> |_greet ");
        assertThat(run.files()).doesNotContain("out/wall_clock.json");
        assertThat(run.messages()).singleElement().asString().contains("peak_rss", "thread_cpu_clock");
    }

    @Test
    void nothingOfItLoadsWhenItIsOff() throws Exception {
        Run run = java(Hello.class).options("-verbose:class").run().succeeded();

        assertThat(run.stdout())
                .contains("TraceSession")
                .doesNotContain("rocprofsys.core.profile", "ThreadCpuClock", "nativebridge.perf");
    }

    private static Jvm profiled(Jvm jvm) {
        return jvm.set("profile", "on")
                .set("output_path", "out")
                .set("time_output", "off")
                .set("use_pid", "off");
    }

    private static String read(Run run, String name) throws IOException {
        return Files.readString(run.directory().resolve("out").resolve(name));
    }

    private static Map<String, Row> rows(Run run, String component) throws IOException {
        JsonObject rank = JsonParser.parseString(read(run, component + ".json"))
                .getAsJsonObject()
                .getAsJsonObject("timemory")
                .getAsJsonObject(component)
                .getAsJsonArray("ranks")
                .get(0)
                .getAsJsonObject();
        Map<String, Row> byLabel = new LinkedHashMap<>();
        for (JsonElement row : rank.getAsJsonArray("graph")) {
            JsonObject stats = row.getAsJsonObject().getAsJsonObject("stats");
            byLabel.put(
                    row.getAsJsonObject().get("prefix").getAsString(),
                    new Row(stats.get("count").getAsLong(), stats.get("sum").getAsDouble()));
        }
        return byLabel;
    }
}
