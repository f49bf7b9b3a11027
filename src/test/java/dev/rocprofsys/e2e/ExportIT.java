package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Flood;
import dev.rocprofsys.perfetto.testing.Sketch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ExportIT extends EndToEnd {
    @Test
    void useRocpdWritesTheDatabaseInAnotherJvm() throws Exception {
        Run run = java(Flood.class)
                .options("-Xlog:class+load:file=" + folder.resolve("classes"))
                .env("JAVA_TOOL_OPTIONS", "-javaagent:" + Jvm.AGENT_JAR)
                .set("use_rocpd", "on")
                .set("trace", "off")
                .set("follow_children", "on")
                .run();

        assertThat(run.exitCode()).isZero();

        Path database = run.directory()
                .resolve(run.files().stream()
                        .filter(file -> file.endsWith(".db"))
                        .findFirst()
                        .orElseThrow());
        assertThat(number(database, "SELECT count(*) FROM regions WHERE name = 'step'"))
                .isEqualTo(Flood.STEPS);
        assertThat(number(database, "SELECT extdata ->> 'cores' FROM rocpd_info_process"))
                .isPositive();
        assertThat(run.stderr()).contains("rocpd: ", database.getFileName().toString());
        assertThat(run.files())
                .filteredOn(file -> file.contains("perfetto-trace"))
                .hasSize(1);
        assertThat(folder.resolve("classes")).content().contains("RocpdProcess").doesNotContain("sqlite");
    }

    @Test
    void theCommandWritesEachFormatAndPrintsOneLine() throws Exception {
        Sketch sketch = new Sketch();
        sketch.program("app", 0, 100).compute(0, 100, "App.main");
        sketch.write(folder.resolve("run"), 2);

        for (String format : new String[] {"rocpd", "pprof", "collapsed"}) {
            assertThat(export("run", "--format", format, "-o", "what?/" + format)
                            .succeeded()
                            .stderr()
                            .lines())
                    .containsExactly("[rocprof-sys] Wrote what?/" + format);
        }
        assertThat(number(folder.resolve("what?/rocpd"), "SELECT duration FROM regions"))
                .isEqualTo(100_000_000);
        assertThat(folder.resolve("what?/collapsed")).hasContent("App.main 100000000");
        assertThat(export("run", "--format", "pprof", "-o", "other.proto").exitCode())
                .isEqualTo(2);
    }

    @Test
    void aFullDiskLeavesNoFile() throws Exception {
        Path trace = java(Flood.class).run().succeeded().traceFile();
        Path out = folder.resolve("out");

        Run run = command(trace.toString(), "--format", "rocpd", "-o", "out/a.db")
                .fileSizeLimit(2 << 20)
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.stderr().lines()).last().asString().contains("Cannot write out/a.db");
        assertThat(out).isEmptyDirectory();
    }

    private Run export(String... words) throws Exception {
        return command(words).run();
    }

    private Jvm command(String... words) throws IOException {
        return java().withoutAgent()
                .workingIn(folder)
                .command("-jar", Jvm.AGENT_JAR.toString(), "export")
                .command(words);
    }

    private static long number(Path file, String sql) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                ResultSet result = database.createStatement().executeQuery(sql)) {
            return result.getLong(1);
        }
    }
}
