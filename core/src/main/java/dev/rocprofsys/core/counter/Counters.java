package dev.rocprofsys.core.counter;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Track;
import org.jspecify.annotations.Nullable;

/** Records one thread's samples. A counter's track appears with its first value. */
public final class Counters {
    /** The native tool's megabyte. */
    public static final double BYTES_PER_MB = 1e6;

    private final Buffers buffers;
    private @Nullable Recorder recorder;

    public Counters(Buffers buffers) {
        this.buffers = buffers;
    }

    /** NaN stands for a value that could not be read, and is left out. */
    public void record(String category, String name, String unit, double value) {
        if (recorder == null) {
            recorder = buffers.newRecorder(Track.named("Counters"));
        }
        if (recorder != null && !Double.isNaN(value)) {
            Names names = buffers.names();
            recorder.counter(names.of(category), names.of(name), names.of(unit), System.nanoTime(), value);
        }
    }
}
