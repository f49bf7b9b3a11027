package dev.rocprofsys.perfetto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.StackSample.Frame;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.perfetto.testing.Sample;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleWriterTest {
    private static final long MILLISECOND = 1_000_000;
    private static final int MANY = 20_000;

    private final long origin = System.nanoTime();

    @TempDir
    Path folder;

    @Test
    void aFrameIsDrawnForAsLongAsSamplesKeepHavingIt() throws IOException {
        Trace trace = write(
                "",
                List.of(
                        sample(Kind.CPU, 0, "outer", "first"),
                        sample(Kind.ALLOC, 2, "outer", "new int[]"),
                        sample(Kind.CPU, 4, "outer", "first"),
                        sample(Kind.WALL, 8, "outer", "second"),
                        sample(Kind.CPU, 500, "outer")));

        assertThat(trace.slices())
                .map(slice -> "%s %d-%d".formatted(slice.name(), millis(slice.start()), millis(slice.end())))
                .containsExactly("~outer 0-12", "~first 0-8", "~second 8-12", "~outer 500-504");
        assertThat(trace.samples("java.cpu").get(0).stack()).hasSize(2);
    }

    @Test
    void stacksStayRightWhenTheTablesOutgrowTheirShare() throws IOException {
        List<Sample> samples = write("buffer_memory_mb=1", distinctStacks()).samples("java.cpu");

        assertThat(samples).hasSize(MANY).allSatisfy(this::assertNamedForItsTime);
    }

    @Test
    void aFullRingKeepsTheNewestSamples() throws IOException {
        Trace trace = write("perfetto_buffer_size_kb=256", distinctStacks());

        assertThat(Files.size(file())).isLessThanOrEqualTo(256 << 10);
        assertThat(trace.droppedEvents()).isPositive();
        assertThat(trace.samples("java.cpu")).hasSizeLessThan(MANY).allSatisfy(this::assertNamedForItsTime);
        assertThat(trace.samples("java.cpu")).anyMatch(sample -> millis(sample.time()) == MANY - 1);
    }

    @Test
    void discardingKeepsTheOldestSamples() throws IOException {
        Trace trace = write("perfetto_buffer_size_kb=256,perfetto_fill_policy=discard", distinctStacks());

        assertThat(Files.size(file())).isLessThanOrEqualTo(256 << 10);
        assertThat(trace.droppedEvents()).isPositive();
        assertThat(trace.samples("java.cpu")).hasSizeLessThan(MANY).anyMatch(sample -> millis(sample.time()) == 0);
    }

    private void assertNamedForItsTime(Sample sample) {
        assertThat(sample.stack()).map(Sample.Frame::name).containsExactly("outer", "method" + millis(sample.time()));
    }

    private List<StackSample> distinctStacks() {
        return IntStream.range(0, MANY)
                .mapToObj(i -> sample(Kind.CPU, i, "outer", "method" + i))
                .toList();
    }

    private StackSample sample(Kind kind, long millis, String... names) {
        List<Frame> stack = Stream.of(names)
                .map(name -> new Frame(Name.uninterned(name), 1))
                .toList();
        List<Name> outline = Stream.of(names)
                .filter(name -> kind != Kind.ALLOC)
                .map(name -> Name.uninterned("~" + name))
                .toList();
        return new StackSample(kind, origin + millis * MILLISECOND, 7, "worker", stack, 4 * MILLISECOND, outline);
    }

    private long millis(long time) {
        return (time - origin) / MILLISECOND;
    }

    private Trace write(String settings, List<StackSample> samples) throws IOException {
        Configuration configuration = new Configuration(Assignment.collect(Map.of(), new Properties(), settings));
        try (TraceSession session = new TraceSession(file(), configuration, Program.current(), new Losses())) {
            for (StackSample sample : samples) {
                session.sample(sample);
            }
        }
        return Trace.load(file());
    }

    private Path file() {
        return folder.resolve("trace.proto");
    }
}
