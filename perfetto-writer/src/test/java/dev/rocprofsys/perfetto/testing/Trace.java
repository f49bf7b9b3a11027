package dev.rocprofsys.perfetto.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * A trace as Perfetto would show it, for tests to query. It shares no code with the writer. Loading fails the test on
 * any fault in the file, so every query is also a check of the whole trace.
 *
 * <pre>{@code
 * Slice life = Trace.load(file).slices("Thread.run").on("worker").one();
 * assertThat(life.sources().names()).containsExactly("Thread.start");
 * }</pre>
 */
public final class Trace {
    private final Slices slices;
    private final List<Track> tracks;
    private final List<CounterValue> counterValues;
    private final List<Sample> samples;

    record CounterValue(long time, Track track, double value) {}

    Trace(byte[] file, boolean killed) {
        Decoder decoder = new Decoder();
        Packets.read(file, killed, decoder::accept);
        slices = new Slices(Timeline.slices(decoder.events, killed));
        tracks = List.copyOf(decoder.tracks.values());
        counterValues = decoder.counterValues;
        samples = decoder.samples;
    }

    public static Trace load(Path file) {
        return new Trace(read(file), false);
    }

    /** For a recording that had no chance to finish: slices may stay open, and the last packet may be cut. */
    public static Trace loadUnfinished(Path file) {
        return new Trace(read(file), true);
    }

    /** All slices and instants, by start time. */
    public Slices slices() {
        return slices;
    }

    public Slices slices(String name) {
        return slices.named(name);
    }

    /** Fails unless exactly one slice has that name. */
    public Slice slice(String name) {
        return slices(name).one();
    }

    public List<Track> tracks() {
        return tracks;
    }

    /** The values of the counter of that name, in time order. */
    public List<Double> counter(String name) {
        return counterValues.stream()
                .filter(value -> value.track().name().equals(name))
                .sorted(Comparator.comparingLong(CounterValue::time))
                .map(CounterValue::value)
                .toList();
    }

    /** The stack samples of a source, such as {@code java.cpu}. */
    public List<Sample> samples(String source) {
        return samples.stream().filter(sample -> sample.source().equals(source)).toList();
    }

    /** The events that the trace admits to lacking. */
    public long droppedEvents() {
        return slices("data loss").inCategory("rocprofsys").stream()
                .mapToLong(loss -> loss.longArg("dropped_events"))
                .sum();
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
