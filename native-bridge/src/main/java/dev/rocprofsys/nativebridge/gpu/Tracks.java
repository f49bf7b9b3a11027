package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.core.counter.Counters;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The counter tracks of one GPU. Values are in the metric's unit, and NaN where the card has none. */
final class Tracks {
    private final Counters counters;
    private final int device;
    private final Map<Metric, String> names = new EnumMap<>(Metric.class);

    Tracks(Counters counters, int device) {
        this.counters = counters;
        this.device = device;
        for (Metric metric : Metric.values()) {
            names.put(metric, "GPU " + metric.label + " [" + device + "] (S)");
        }
    }

    void put(Metric metric, double value) {
        record(metric, Objects.requireNonNull(names.get(metric)), value);
    }

    /** For the metrics that each video engine has of its own. */
    void put(Metric metric, int engine, double value) {
        if (!Double.isNaN(value)) {
            record(
                    metric,
                    "GPU [" + device + "] " + metric.label + (engine < 10 ? " [0" : " [") + engine + "] (S)",
                    value);
        }
    }

    private void record(Metric metric, String name, double value) {
        if (!(metric.unit.equals("%") && value > 100)) {
            counters.record(metric.category, name, metric.unit, value);
        }
    }
}
