package dev.rocprofsys.core.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                             | perfetto-trace-4242.proto      | metadata-4242.json
            use_pid=off                    | perfetto-trace.proto           | metadata.json
            output_prefix=run1             | run1-perfetto-trace-4242.proto | run1-metadata-4242.json
            output_prefix=%tag%/           | app/perfetto-trace-4242.proto  | app/metadata-4242.json
            time_output=on,time_format=%Y  | 2025/perfetto-trace-4242.proto | 2025/metadata-4242.json
            perfetto_file=a.b.pftrace      | a.b-4242.pftrace               | metadata-4242.json
            perfetto_file=trace            | trace-4242                     | metadata-4242.json
            perfetto_file=                 | perfetto-trace-4242.proto      | metadata-4242.json
            """)
    void namesFollowTheSettings(String settings, String trace, String metadata) throws IOException {
        OutputFiles files = create(settings);

        assertThat(files.trace()).isEqualTo(folder.resolve(trace)).isEmptyFile();
        assertThat(files.metadata()).isEqualTo(folder.resolve(metadata)).isEmptyFile();
    }

    @Test
    void aRankReplacesThePid() throws IOException {
        assertThat(OutputFiles.create(configuration(""), Launches.program("3", Map.of()))
                        .trace())
                .hasFileName("perfetto-trace-3.proto");
    }

    @Test
    void aTraceNameWithAFolderBypassesTheOutputFolder() throws IOException {
        assertThat(create("output_prefix=x,perfetto_file=" + folder + "/v1.0/trace")
                        .trace())
                .isEqualTo(folder.resolve("v1.0/trace-4242"));
    }

    @Test
    void anEarlierTraceIsNeverOverwritten() throws IOException {
        Path first = Files.writeString(create("").trace(), "first");

        assertThat(create("").trace()).hasFileName("perfetto-trace-4242-1.proto");
        assertThat(create("").metadata()).hasFileName("metadata-4242-2.json");
        assertThat(first).hasContent("first");
    }

    @Test
    void earlierMetadataAloneAlsoMovesBothNames() throws IOException {
        Files.writeString(create("trace=off").metadata(), "first");
        create("");

        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("metadata-4242.json", "metadata-4242-1.json", "perfetto-trace-4242-1.proto");
        assertThat(folder.resolve("metadata-4242.json")).hasContent("first");
    }

    @Test
    void anEarlierDatabaseAloneMovesAllNames() throws IOException {
        Files.writeString(folder.resolve("rocpd-4242.db"), "first");

        assertThat(create("use_rocpd=on").rocpd()).hasFileName("rocpd-4242-1.db");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("rocpd-4242.db", "metadata-4242-1.json", "perfetto-trace-4242-1.proto");
    }

    @Test
    void recordingsThatStartTogetherGetFilesOfTheirOwn() throws Exception {
        Callable<Path> start = () -> create("output_prefix=new/").trace();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<Path> traces = new ArrayList<>();
        for (Future<Path> trace : threads.invokeAll(Collections.nCopies(32, start))) {
            traces.add(trace.get());
        }
        threads.shutdown();

        assertThat(traces).doesNotHaveDuplicates().allMatch(Files::exists);
    }

    @Test
    @Timeout(value = 5, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTraceNamedLikeTheMetadataIsRefused() {
        assertThatThrownBy(() -> create("perfetto_file=metadata.json"))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("metadata");
    }

    @Test
    void aFileInPlaceOfTheFolderIsExplained() throws IOException {
        Path file = Files.createFile(folder.resolve("taken"));

        assertThatThrownBy(() -> create("output_path=" + file))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(file + " is not a folder");
    }

    @Test
    void aNameThatNoFileCanHaveIsExplained() {
        assertThatThrownBy(() -> create("output_prefix=" + "x".repeat(300)))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("cannot write");
        assertThatThrownBy(() -> create("output_prefix=a\0b"))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("cannot write");
    }

    private OutputFiles create(String settings) throws IOException {
        return OutputFiles.create(configuration(settings), Launches.program(null, Map.of()));
    }

    private Configuration configuration(String settings) {
        return Launches.configuration("output_path=" + folder + ",time_output=off," + settings);
    }
}
