package dev.rocprofsys.perfetto.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.perfetto.ExtraRows;
import dev.rocprofsys.perfetto.export.Export.Format;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    private final Sketch sketch = new Sketch();
    private final Row main = sketch.program("app", 0, 1000);

    @TempDir
    Path folder;

    private Path output;

    @Test
    void rocpdHasSlicesInstantsAndCounters() throws Exception {
        String awkward = "it's {event} @GUID'); --";
        main.region(awkward, 100, 300).with("rows", 7).with("table", awkward);
        main.thread("worker").region("load", 400, 450).after(main.instant("task", "submit", 350));
        main.track("GC").slice("jvm", "pause", 500, 510);
        main.counter("Heap", "MB", 0, 10, 500, 20.5);

        export(Format.ROCPD);

        assertThat(
                        query(
                                "SELECT r.name, category, duration / 1000000, t.name FROM regions r JOIN rocpd_info_thread t USING (tid) ORDER BY r.start"))
                .containsExactly(
                        "app|host|1000|main", awkward + "|user|200|main", "load|user|50|worker", "pause|jvm|10|GC");
        assertThat(query("SELECT name, type, value FROM rocpd_arg WHERE type != 'arrow'"))
                .containsExactly("rows|int64_t|7", "table|string|" + awkward);
        assertThat(query("""
                SELECT s.name, r.name FROM samples s JOIN rocpd_arg a ON a.event_id = s.event_id AND a.name = 'arrow_out'
                JOIN rocpd_arg b ON b.value = a.value AND b.name = 'arrow_in' JOIN regions r ON r.event_id = b.event_id""")).containsExactly("submit|load");
        assertThat(query("SELECT name, units, value FROM counters")).containsExactly("Heap|MB|10.0", "Heap|MB|20.5");
        assertThat(query("SELECT name, total_calls FROM top LIMIT 1")).containsExactly("app|1");
        assertThat(query("PRAGMA foreign_key_check")).isEmpty();
    }

    @Test
    void aKernelBelongsToTheThreadThatLaunchedIt() throws Exception {
        Span launch = main.slice("rocm_hip_api", "hipLaunchKernel", 10, 11);
        main.track("GPU Kernel Dispatch [2] Queue 1")
                .slice("rocm_kernel_dispatch", "saxpy", 12, 20)
                .with("grid_size", "64x2")
                .with("SQ_WAVES", 5)
                .after(launch);
        main.track("GPU Memory Copy [2] Queue 1")
                .slice("rocm_memory_copy", "CopyDeviceToHost", 21, 22)
                .with("bytes", 4096);

        export(Format.ROCPD);

        assertThat(
                        query(
                                "SELECT k.name, duration, grid_x, grid_y, grid_z, t.name FROM kernels k JOIN rocpd_info_thread t USING (tid)"))
                .containsExactly("saxpy|8000000|64|2|1|main");
        assertThat(
                        query(
                                "SELECT r.name FROM kernels k JOIN rocpd_event e ON e.id = k.event_id JOIN regions r ON r.event_id = e.stack_id"))
                .containsExactly("hipLaunchKernel");
        assertThat(
                        query(
                                "SELECT i.name, v.value FROM kernels JOIN rocpd_pmc_event v USING (event_id) JOIN rocpd_info_pmc i ON i.id = pmc_id"))
                .containsExactly("SQ_WAVES|5.0");
        assertThat(query("SELECT src_device, dst_device, size FROM memory_copies"))
                .containsExactly("GPU 2|CPU|4096");
        assertThat(query("PRAGMA foreign_key_check")).isEmpty();
    }

    @Test
    void aBeginThatIsWrittenLateStillGetsItsOwnEnd() throws Exception {
        exportEvents("inner@2 outer@1 @3 @7 open@8 late@9 @10");

        assertThat(
                        query(
                                "SELECT r.name, start, \"end\", a.name FROM regions r LEFT JOIN rocpd_arg a USING (event_id) ORDER BY start"))
                .containsExactly("outer|1|7|null", "inner|2|3|null", "open|8|10|cut_short", "late|9|10|null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "outer@1 region@2 wait@3@lasting @4@timed_out @5@failed next@6 @7 @8",
                "outer@1 region@2 wait@3@lasting @5@failed @4@timed_out next@6 @7 @8",
                "outer@1 region@2 wait@3@lasting @5@failed next@6 @4@timed_out @7 @8",
                "outer@1 region@2 wait@3@lasting @5@failed next@6 @7 @8 @4@timed_out",
                "outer@1 region@2 @5@failed wait@3@lasting next@6 @7 @8 @4@timed_out",
                "outer@1 region@2 wait@3@lasting @5@failed next@6@lasting @8 @7 @4@timed_out",
                "outer@1 region@2 wait@3@lasting @5@failed @8 next@6 @7 @4@timed_out"
            })
    void aLastingWaitGetsItsOwnEndHoweverLateThatIsWritten(String events) throws Exception {
        exportEvents(events);

        assertThat(query("""
                SELECT r.name, start, "end", a.name FROM regions r
                LEFT JOIN rocpd_arg a ON a.event_id = r.event_id AND a.name != 'lasting' ORDER BY start"""))
                .containsExactly("outer|1|8|null", "region|2|5|failed", "wait|3|4|timed_out", "next|6|7|null");
    }

    @Test
    void moreLastingWaitsThanAreHeldAllGetTheirEnds() throws Exception {
        StringJoiner events = new StringJoiner(" ");
        for (int time = 10; time <= 10_000; time += 10) {
            events.add("region@%d wait@%d@lasting @%d @%d".formatted(time, time + 1, time + 5, time + 3));
        }

        exportEvents(events.toString());

        assertThat(query("SELECT name, duration, count(*) FROM regions GROUP BY 1, 2"))
                .containsExactly("region|5|1000", "wait|2|1000");
    }

    @Test
    void theRowsOfAReportAreNoWorkOfTheProgram() throws Exception {
        ExtraRows rows = new ExtraRows();
        long row = rows.row("Critical path");
        rows.pointAt(rows.slice(row, "app", 1, 9, Map.of(), true), row, "on the critical path", 5);
        Path annotated = folder.resolve("annotated.proto");
        try (OutputStream out = Files.newOutputStream(annotated)) {
            rows.writeAfter(sketch.write(folder, 2), out);
        }

        export(annotated, Format.ROCPD, Kind.CPU);

        assertThat(query("SELECT name, category FROM regions")).containsExactly("app|host");
        assertThat(query("SELECT name FROM samples")).isEmpty();
        assertThat(query("SELECT name FROM rocpd_info_thread")).containsExactly("main");
        assertThat(query("SELECT command FROM rocpd_info_process")).hasSize(1);
    }

    @Test
    void eachOpenClDeviceIsAnAgent() throws Exception {
        main.track("GPU Kernel Dispatch [0] Queue 1").slice("rocm_kernel_dispatch", "saxpy", 1, 2);
        List<String> devices = List.of("Iris(R) Xe", "gfx90a [0]", "Iris(R) Xe");
        for (int i = 0; i < devices.size(); i++) {
            main.track("OpenCL Queue " + i + " (" + devices.get(i) + ")")
                    .slice("opencl", "saxpy", 10 + i, 20)
                    .with("global_work_size", "64");
        }

        export(Format.ROCPD);

        assertThat(query("""
                SELECT a.name, type_index FROM rocpd_kernel_dispatch k
                JOIN rocpd_info_agent a ON a.id = agent_id ORDER BY start""")).containsExactly("GPU 0|0", "Iris(R) Xe|1000", "gfx90a [0]|1001", "Iris(R) Xe|1000");
    }

    @Test
    void tracksAndNamesThatWereForgottenAreFoundAgain() throws Exception {
        for (int i = 0; i < 60_000; i++) {
            main.thread("thread " + i).region("name " + i % 15_000, i / 100.0, 900 + i / 1000.0);
        }

        export(Format.ROCPD);

        assertThat(query("""
                SELECT count(*), count(DISTINCT name_id), count(DISTINCT r.tid) FROM rocpd_region r
                JOIN rocpd_string s ON s.id = name_id JOIN rocpd_info_thread t ON t.id = r.tid
                WHERE string = 'name ' || (substr(t.name, 8) % 15000)""")).containsExactly("60000|15000|60000");
    }

    @Test
    void collapsedStacksAddUpOverThreadsAndLines() throws IOException {
        main.sample("cpu", 0, 100, "App.main:3", "Db.query:9").sample("wall", 0, 500, "App.main:3");
        main.thread("worker").sample("cpu", 0, 50, "App.main:4", "Db.query:9").sample("cpu", 50, 60, "a;b\nc d");
        Path trace = sketch.write(folder, 2);

        export(trace, Format.COLLAPSED, Kind.CPU);
        assertThat(output).content().isEqualTo("App.main;Db.query 150000000\na:b?c d 10000000\n");
        export(trace, Format.COLLAPSED, Kind.WALL);
        assertThat(output).content().isEqualTo("App.main 500000000\n");
    }

    @Test
    void pprofHasEachKindOfSampleWithItsThreadAndLines() throws IOException {
        main.sample("cpu", 0, 100, "App.main:3", "Db.query:9").sample("alloc", 0, 10, "App.main:3");

        export(Format.PPROF);

        assertThat(pprofSamples())
                .containsExactly(
                        "main [100000000, 0, 0, 0] Db.query:9 App.main:3", "main [0, 0, 10000000, 0] App.main:3");
    }

    @ParameterizedTest
    @EnumSource
    void aCutTraceIsExportedAsFarAsItGoes(Format format) throws IOException {
        main.compute(0, 100, "App.main");
        byte[] whole = sketch.build().toByteArray();

        assertThat(export(Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 1)), format, Kind.CPU))
                .isFalse();
        assertThat(output).isNotEmptyFile();
    }

    @ParameterizedTest
    @EnumSource
    void aFailureLeavesEveryFileAsItWas(Format format) throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "Not a trace.");
        Path empty = Files.createFile(folder.resolve("empty"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), notes);

        assertThatIOException()
                .isThrownBy(() -> export(notes, format, Kind.CPU))
                .withMessageEndingWith("not a Perfetto trace");
        assertThatIOException()
                .isThrownBy(() -> Export.write(empty, format, Kind.CPU, notes, share -> {}))
                .withMessageContaining("has no");
        assertThatIOException()
                .isThrownBy(() -> Export.write(notes, format, Kind.CPU, link, share -> {}))
                .withMessageEndingWith("the trace itself");
        assertThatIOException()
                .isThrownBy(() -> Export.write(notes, format, Kind.CPU, folder, share -> {}))
                .withMessageEndingWith("not a regular file");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("notes", "empty", "link");
        assertThat(notes).hasContent("Not a trace.");
    }

    /** Begins are {@code name@time} and ends {@code @time}, in the file's order. A third part names a flag. */
    private void exportEvents(String events) throws IOException {
        TraceFile.Builder file = TraceFile.newBuilder();
        for (String event : events.split(" ", -1)) {
            String[] parts = event.split("@", -1);
            TrackEvent.Builder packet = file.addPacketBuilder()
                    .setTimestamp(Long.parseLong(parts[1]))
                    .getTrackEventBuilder()
                    .setTrackUuid(5)
                    .setName(parts[0])
                    .setType(parts[0].isEmpty() ? TrackEvent.Type.TYPE_SLICE_END : TrackEvent.Type.TYPE_SLICE_BEGIN);
            if (parts.length > 2) {
                packet.addDebugAnnotationsBuilder().setName(parts[2]).setBoolValue(true);
            }
        }

        export(Files.write(folder.resolve("events.proto"), file.build().toByteArray()), Format.ROCPD, Kind.CPU);
    }

    private void export(Format format) throws IOException {
        assertThat(export(sketch.write(folder, 2), format, Kind.CPU)).isTrue();
    }

    private boolean export(Path trace, Format format, Kind source) throws IOException {
        output = folder.resolve("out");
        return Export.write(trace, format, source, output, share -> {});
    }

    private List<String> query(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + output);
                ResultSet result = database.createStatement().executeQuery(sql)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    /** Each as its thread, its values and its frames. The numbers are the fields of pprof's profile.proto. */
    private List<String> pprofSamples() throws IOException {
        UnknownFieldSet profile;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(output))) {
            profile = UnknownFieldSet.parseFrom(in);
        }
        List<String> strings = profile.getField(6).getLengthDelimitedList().stream()
                .map(ByteString::toStringUtf8)
                .toList();
        List<String> samples = new ArrayList<>();
        for (UnknownFieldSet sample : messages(profile, 2)) {
            StringJoiner text = new StringJoiner(" ");
            text.add(strings.get(number(messages(sample, 3).get(0), 2)))
                    .add(sample.getField(2).getVarintList().toString());
            for (long location : sample.getField(1).getVarintList()) {
                UnknownFieldSet line =
                        messages(withId(messages(profile, 4), location), 4).get(0);
                text.add(strings.get(number(withId(messages(profile, 5), number(line, 1)), 2)) + ":" + number(line, 2));
            }
            samples.add(text.toString());
        }
        return samples;
    }

    private static List<UnknownFieldSet> messages(UnknownFieldSet parent, int field) throws IOException {
        List<UnknownFieldSet> messages = new ArrayList<>();
        for (ByteString bytes : parent.getField(field).getLengthDelimitedList()) {
            messages.add(UnknownFieldSet.parseFrom(bytes));
        }
        return messages;
    }

    private static UnknownFieldSet withId(List<UnknownFieldSet> messages, long id) {
        return messages.stream()
                .filter(message -> number(message, 1) == id)
                .findFirst()
                .orElseThrow();
    }

    private static int number(UnknownFieldSet message, int field) {
        return message.getField(field).getVarintList().get(0).intValue();
    }
}
