package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The counter tracks of one GPU. Values are in the metric's unit, and NaN where the card has none. */
final class GpuTracks {
    private static final int NONE = -1;

    private record CounterTrack(Name category, Name name, Name unit) {}

    private record Part(GpuMetric metric, int partition, int index) {}

    private final Buffers buffers;
    private final int device;
    private final Map<GpuMetric, CounterTrack> tracks = new EnumMap<>(GpuMetric.class);
    private final Map<Part, CounterTrack> partTracks = new HashMap<>();
    private @Nullable Recorder recorder;
    private long time;

    /** The metrics that the present sample has. */
    private final Set<GpuMetric> present = EnumSet.noneOf(GpuMetric.class);

    GpuTracks(Buffers buffers, int device) {
        this.buffers = buffers;
        this.device = device;
    }

    /** The recorder is null if there is no memory for one. */
    void beginSample(@Nullable Recorder shared) {
        recorder = shared;
        time = System.nanoTime();
        present.clear();
    }

    boolean lacks(GpuMetric metric) {
        return !present.contains(metric);
    }

    /** Grows with each metric that the present sample gains. */
    int metricCount() {
        return present.size();
    }

    void put(GpuMetric metric, double value) {
        if (value <= metric.maximum) {
            CounterTrack track = tracks.get(metric);
            if (track == null) {
                track = newTrack(metric, "GPU " + metric.label + " [" + device + "] (S)");
                tracks.put(metric, track);
            }
            record(metric, track, value);
        }
    }

    /** For the metrics that each video engine or link has of its own. */
    void put(GpuMetric metric, int index, double value) {
        put(metric, NONE, index, value);
    }

    /** For an engine of one partition of the card. */
    void put(GpuMetric metric, int partition, int index, double value) {
        if (value <= metric.maximum) {
            record(metric, partTracks.computeIfAbsent(new Part(metric, partition, index), this::newTrack), value);
        }
    }

    private CounterTrack newTrack(Part part) {
        String partition = part.partition == NONE ? "" : " XCP_" + part.partition + ":";
        String index = (part.index < 10 ? " [0" : " [") + part.index + "]";
        return newTrack(part.metric, "GPU [" + device + "] " + part.metric.label + partition + index + " (S)");
    }

    private CounterTrack newTrack(GpuMetric metric, String name) {
        Names names = buffers.names();
        return new CounterTrack(names.of(metric.category), names.of(name), names.of(metric.unit));
    }

    private void record(GpuMetric metric, CounterTrack track, double value) {
        present.add(metric);
        if (recorder != null) {
            recorder.counter(track.category, track.name, track.unit, time, value);
        }
    }
}
