package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.perfetto.ExtraRows;
import dev.rocprofsys.perfetto.read.Recent;
import dev.rocprofsys.perfetto.read.TraceReader;
import dev.rocprofsys.perfetto.read.TraceVisitor;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** Writes a trace's slices, instants and counters in version 3 of the rocpd schema. */
public final class Rocpd implements TraceVisitor {
    private static final int MAX_REMEMBERED_SERIES = 50_000;

    /** What rocpd calls a track: the instants of one name on one thread, or the values of one counter. */
    private record Series(long track, String name) {}

    private final EventRows events;
    private final TrackRows tracks;
    private final DeviceRows devices;
    private final SliceRows slices;
    private final Database.Table series;
    private final Database.Table points;
    private final Database.Table counts;
    private final Map<Series, Long> seriesIds = new Recent<>(MAX_REMEMBERED_SERIES);
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;

    private Rocpd(Database database) {
        series = database.table("track", "pid, tid, name_id");
        points = database.table("sample", "track_id, timestamp, event_id");
        counts = database.table("pmc_event", "event_id, pmc_id, value");
        events = new EventRows(database);
        tracks = new TrackRows(database);
        devices = new DeviceRows(database);
        slices = new SliceRows(database, events, tracks, new GpuWork(database, events, tracks, devices, counts));
    }

    /** Fills an empty file, and returns whether the trace was whole. */
    public static boolean write(Path trace, Path file, DoubleConsumer progress) throws IOException {
        try (Database database = new Database(file)) {
            database.runScript("tables.sql");
            database.runScript("views.sql");
            Rocpd rows = new Rocpd(database);
            boolean whole = TraceReader.read(trace, rows, progress);
            if (rows.first > rows.last) {
                throw new IOException(trace + " has no slices, instants or counters");
            }
            rows.slices.endAll(rows.last);
            database.runScript("launches.sql");
            database.run(
                    "UPDATE {info_process} SET init = ?1, start = ?1, fini = ?2, \"end\" = ?2", rows.first, rows.last);
            database.commit();
            return whole;
        }
    }

    @Override
    public void track(Descriptor track) {
        // A merge describes uuid 0 only to order the processes, and a report's rows would get a made-up process.
        if (track.uuid() != 0 && !ExtraRows.isRow(track.uuid())) {
            tracks.describe(track);
        }
    }

    @Override
    public void fact(long processUuid, String key, String json) {
        tracks.describe(processUuid, key, json);
    }

    @Override
    public void event(TrackEvent event) {
        if (event.category().equals(ExtraRows.CATEGORY)) {
            return;
        }
        first = Math.min(first, event.time());
        last = Math.max(last, event.time());
        switch (event.type()) {
            case BEGIN -> slices.begin(event);
            case END -> slices.end(event);
            case INSTANT -> events.addArguments(addPoint(event, event.category(), event.name()), 0, event);
            case COUNTER -> addCounterValue(event);
            case UNKNOWN -> {}
        }
    }

    /** rocpd would repeat the whole stack for each sample, so samples are left to the other formats. */
    @Override
    public void sample(Sample sample) {}

    private void addCounterValue(TrackEvent event) {
        TrackRows.Owner track = tracks.of(event.track());
        long counter = devices.counter(track, track.name().startsWith("GPU "), track.name());
        counts.add(addPoint(event, "counter", track.name()), counter, event.value());
    }

    /** Returns the id of its event. */
    private long addPoint(TrackEvent event, String category, String name) {
        long seriesId = seriesIds.computeIfAbsent(new Series(event.track(), name), unused -> {
            Long thread = event.type() == TrackEvent.Type.COUNTER ? null : tracks.threadOf(event.track());
            return series.add(tracks.of(event.track()).process(), thread, events.string(name));
        });
        long eventId = events.add(category);
        points.add(seriesId, event.time(), eventId);
        return eventId;
    }
}
