package dev.rocprofsys.core.profile;

import com.google.gson.stream.JsonWriter;
import dev.rocprofsys.core.secrets.UrlSecrets;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Writes a report in timemory's layout: as a list of rows, and as the tree that Hatchet reads. */
final class JsonProfile {
    private final ComponentReport report;
    private final Configuration configuration;
    private final long pid;
    private final JsonWriter json;

    JsonProfile(ComponentReport report, Configuration configuration, long pid, Writer out) {
        this.report = report;
        this.configuration = configuration;
        this.pid = pid;
        this.json = new JsonWriter(out);
    }

    void write() throws IOException {
        json.beginObject().name("timemory").beginObject();
        json.name(report.component.id()).beginObject();
        writeHeader();
        if (configuration.get(Settings.JSON_OUTPUT)) {
            json.name("ranks").beginArray();
            writeList();
            json.endArray();
        }
        if (configuration.get(Settings.TREE_OUTPUT)) {
            // Hatchet also takes the tree under the key "graph", but then fails on a profile of several threads.
            json.name("mpi").beginArray().beginArray();
            writeTree();
            json.endArray().endArray();
        }
        json.endObject().endObject().endObject().flush();
    }

    private void writeHeader() throws IOException {
        String id = report.component.id();
        json.name("properties").beginObject();
        json.name("enum").value(report.component.name());
        json.name("id").value(id);
        json.name("ids").beginArray().value(id).endArray();
        json.endObject();
        json.name("type").value(id);
        json.name("description").value(report.component.description());
        json.name("unit_value").value(report.nanosPerUnit);
        json.name("unit_repr").value(report.unit);
        json.name("thread_scope_only").value(report.component != Component.WALL_CLOCK);
        for (String key : List.of("thread_count", "concurrency")) {
            json.name(key).value(report.trees.size());
        }
        for (String key : List.of("mpi_size", "upcxx_size", "process_count", "num_ranks")) {
            json.name(key).value(1);
        }
        json.name("threads").beginObject();
        for (CallTrees.Tree tree : report.collapsed ? List.<CallTrees.Tree>of() : report.trees) {
            json.name(Integer.toString(tree.index())).value(UrlSecrets.mask(tree.name()));
        }
        json.endObject();
    }

    private void writeList() throws IOException {
        json.beginObject().name("rank").value(report.rank == null ? 0 : Long.parseLong(report.rank));
        json.name("graph_size").value(report.lines.size());
        json.name("graph").beginArray();
        List<Long> pathHashes = new ArrayList<>(List.of(0L));
        for (ComponentReport.Line line : report.lines) {
            pathHashes.subList(line.depth() + 1, pathHashes.size()).clear();
            pathHashes.add(pathHashes.get(line.depth()) + hash(line));
            json.beginObject();
            writeIdentity(line, report.label(line, Integer.MAX_VALUE), line.depth());
            writeFigures(line.times().total(), line.scale());
            json.name("rolling_hash").value(pathHashes.get(line.depth() + 1));
            json.endObject();
        }
        json.endArray().endObject();
    }

    private void writeTree() throws IOException {
        json.beginObject().name("node").beginObject();
        json.name("hash").value(0).name("prefix").value("unknown-hash=0");
        json.name("depth").value(0);
        writeNodeRest(0, true, new Times(), 0);
        int open = 0;
        for (ComponentReport.Line line : report.lines) {
            for (; open > line.depth(); open--) {
                json.endArray().endObject();
            }
            json.beginObject().name("node").beginObject();
            writeIdentity(line, line.name(), line.depth() + 1);
            writeNodeRest(line.tree().index(), false, line.times(), line.scale());
            open++;
        }
        for (; open >= 0; open--) {
            json.endArray().endObject();
        }
    }

    private void writeIdentity(ComponentReport.Line line, String prefix, int depth) throws IOException {
        json.name("hash").value(hash(line));
        json.name("prefix").value(prefix);
        json.name("depth").value(depth);
        if (line.throttled()) {
            json.name("throttled").value(true);
        }
    }

    /** Leaves the list of the node's children open. */
    private void writeNodeRest(int thread, boolean dummy, Times times, double scale) throws IOException {
        json.name("tid").beginArray().value(thread).endArray();
        json.name("pid").beginArray().value(pid).endArray();
        json.name("is_dummy").value(dummy);
        json.name("inclusive").beginObject();
        writeFigures(times.total(), scale);
        json.endObject().name("exclusive").beginObject();
        writeFigures(times.self(), scale);
        json.endObject().endObject().name("children").beginArray();
    }

    private void writeFigures(Stats stats, double scale) throws IOException {
        String sum = Double.toString(stats.sum() * scale);
        json.name("entry").beginObject();
        json.name("laps").value(stats.count());
        json.name("value").value(stats.sum());
        json.name("accum").value(stats.sum());
        json.name("repr_data").jsonValue(sum);
        json.name("repr_display").jsonValue(sum);
        json.endObject().name("stats").beginObject();
        json.name("sum").jsonValue(sum);
        json.name("count").value(stats.count());
        json.name("min").value(stats.min() * scale);
        json.name("max").value(stats.max() * scale);
        json.name("sqr").value(stats.squares() * scale * scale);
        json.name("mean").value(stats.mean() * scale);
        json.name("stddev").value(Math.sqrt(stats.variance()) * scale);
        json.endObject();
    }

    /** Hashes the masked name, so that no secret can be guessed from it. Hatchet skips a node whose hash is 0. */
    private static long hash(ComponentReport.Line line) {
        return Integer.toUnsignedLong(line.name().hashCode()) + 1;
    }
}
