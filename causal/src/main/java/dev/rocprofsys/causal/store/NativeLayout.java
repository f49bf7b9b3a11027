package dev.rocprofsys.causal.store;

import com.google.gson.stream.JsonWriter;
import dev.rocprofsys.causal.progress.Point.Counts;
import dev.rocprofsys.causal.results.Location;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;

/** Experiments and samples as the native tool's JSON has them. A hash stands in for each address. */
final class NativeLayout {
    private NativeLayout() {}

    static String experiment(int index, Outcome outcome) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text).beginObject();
        json.name("index").value(index);
        json.name("virtual_speedup").value(outcome.speedup());
        json.name("sampling_period").value(Outcome.SAMPLING_PERIOD);
        json.name("start_time").value(outcome.start());
        json.name("end_time").value(outcome.start() + outcome.elapsed());
        json.name("experiment_time").value(outcome.elapsed());
        json.name("batch_size").value(10);
        json.name("duration").value(outcome.duration());
        json.name("scaling_factor").value(100);
        json.name("selected").value(outcome.selectedSamples());
        json.name("sample_delay").value(Outcome.SAMPLING_PERIOD * outcome.speedup() / 100);
        json.name("delay_scaling").value(outcome.speedup() / 100.0);
        json.name("total_delay").value(outcome.delay());
        json.name("global_delay").value(outcome.globalDelay());

        Location place = outcome.selected();
        json.name("selection").beginObject();
        json.name("address").value(hash(place.name()));
        json.name("symbol_address").value(place.line() == 0 ? hash(place.name()) : 0);
        writeInfo(json, place);
        json.endObject();

        json.name("progress_points").beginArray();
        for (Counts point : outcome.points()) {
            json.beginObject();
            json.name("hash").value(hash(Store.shareable(point.name())));
            json.name("name").value(Store.shareable(point.name()));
            json.name("delta").value(point.latency() ? 0 : point.visits());
            json.name("arrival").value(point.arrivals());
            json.name("departure").value(point.latency() ? point.visits() : 0);
            json.endObject();
        }
        json.endArray().endObject();
        return text.toString();
    }

    static String samples(Map<Location, Long> samples) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text).beginArray();
        for (Map.Entry<Location, Long> sample : samples.entrySet()) {
            json.beginObject();
            json.name("count").value(sample.getValue());
            json.name("location").value(sample.getKey().name());
            writeInfo(json, sample.getKey());
            json.name("dlinfo").beginObject().endObject();
            json.endObject();
        }
        json.endArray();
        return text.toString();
    }

    private static void writeInfo(JsonWriter json, Location place) throws IOException {
        json.name("info").beginObject();
        json.name("address").value(hash(place.name()));
        json.name("load_address").value(0);
        json.name("line").value(place.line());
        json.name("func").value(place.function());
        json.name("file").value(place.file());
        json.name("inlines").beginArray().endArray();
        json.name("dwarf_info").beginArray().endArray();
        json.name("dfunc").value(place.function());
        json.endObject();
    }

    /** Never 0, which would mean a line. */
    private static long hash(String name) {
        return Integer.toUnsignedLong(name.hashCode()) + 1;
    }
}
