package dev.rocprofsys.agent;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A running recording whose slices and instants end up in a list. */
public final class RecordingInMemory {
    /** A slice or an instant. */
    public record Drawn(String name, int depth, Map<String, Object> args, List<Long> arrowsIn, List<Long> arrowsOut) {}

    public final Recording recording;

    private final List<Drawn> drawn = new ArrayList<>();
    private final Map<String, Double> counters = new HashMap<>();

    public RecordingInMemory(Path folder) throws IOException {
        Configuration configuration = new Configuration(List.of(
                new Assignment("OUTPUT_PATH", folder.toString(), "the test"),
                new Assignment("TRACE", "off", "the test")));
        Program program = Program.launched("test", List.of("test"));
        recording = new Recording(
                configuration, program, OutputFiles.create(configuration, program), new Losses(), Collector::new);
        recording.start();
    }

    /** Ends the recording. */
    public List<Drawn> named(String prefix) {
        finish();
        return drawn.stream().filter(each -> each.name.startsWith(prefix)).toList();
    }

    /** Ends the recording, and returns the counter's last value, or 0. */
    public double counter(String name) {
        finish();
        return counters.getOrDefault(name, 0.0);
    }

    public void finish() {
        if (!recording.isFinishing()) {
            recording.finish();
        }
    }

    private final class Collector implements Sink {
        @Override
        public TrackSink open(Track track) {
            return new Lane();
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }

    private final class Lane implements TrackSink {
        private final List<Drawn> open = new ArrayList<>();

        @Override
        public void begin(long time, Name category, Name name, Details details) {
            Drawn slice = new Drawn(name.text(), open.size(), new HashMap<>(), new ArrayList<>(), new ArrayList<>());
            drawn.add(slice);
            open.add(slice);
            if (details != null) {
                amend(slice.depth, details);
            }
        }

        @Override
        public void amend(int depth, Details details) {
            Drawn slice = open.get(depth);
            for (Details.Argument argument : details.arguments()) {
                slice.args.put(
                        argument.key().text(), argument.value() instanceof Name name ? name.text() : argument.value());
            }
            slice.arrowsIn.addAll(details.arrowsIn());
            slice.arrowsOut.addAll(details.arrowsOut());
        }

        @Override
        public void fork(long time, int depth, long arrow) {
            open.get(depth).arrowsOut.add(arrow);
        }

        @Override
        public void end(long time) {
            open.remove(open.size() - 1);
        }

        @Override
        public void instant(long time, Name category, Name name, Details details) {
            begin(time, category, name, details);
            end(time);
        }

        @Override
        public void counter(long time, Name name, Name unit, double value) {
            counters.put(name.text(), value);
        }

        @Override
        public void renamed() {}

        @Override
        public void close() {}
    }
}
