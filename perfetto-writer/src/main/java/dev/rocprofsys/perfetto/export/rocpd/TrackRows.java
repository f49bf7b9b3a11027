package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.perfetto.read.Recent;
import dev.rocprofsys.perfetto.read.TraceVisitor.Descriptor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The processes and threads of the trace's tracks. There may be millions, so all but the recent ones stay in SQLite. */
final class TrackRows {
    /**
     * A track, with the ids of rows.
     *
     * @param thread 0 for a track that is no thread, until {@link #threadOf} makes one up
     */
    record Owner(long process, long thread, String name, String unit) {}

    private static final int MAX_REMEMBERED = 50_000;
    /** Made-up thread ids count from here, above any of Linux's. */
    private static final long FIRST_SPARE_TID = 1L << 30;

    private final Database database;
    private final Database.Table processes;
    private final Database.Table threads;
    private final Map<Long, Long> processOfPid = new HashMap<>();
    private final Map<Long, Owner> recent = new Recent<>(MAX_REMEMBERED);

    TrackRows(Database database) {
        this.database = database;
        this.processes = database.table("info_process", "pid, command");
        this.threads = database.table("info_thread", "pid, tid, name");
        database.run("CREATE TEMP TABLE owner (uuid INTEGER PRIMARY KEY, process, thread, name, unit)");
    }

    void describe(Descriptor track) {
        Owner known = find(track.uuid());
        if (known == null) {
            save(track.uuid(), create(track));
        } else if (known.thread != 0 && !known.name.equals(track.name())) {
            threads.flush();
            database.run("UPDATE {info_thread} SET name = ? WHERE id = ?", track.name(), known.thread);
            save(track.uuid(), new Owner(known.process, known.thread, track.name(), known.unit));
        }
    }

    /** Adds a fact to the JSON of a process. */
    void describe(long uuid, String key, String json) {
        long process = of(uuid).process;
        processes.flush();
        database.run(
                "UPDATE {info_process} SET extdata = json_patch(extdata, json_object(?, json(?))) WHERE id = ? AND json_valid(?)",
                key,
                json,
                process,
                json);
    }

    /** Another tool's trace may use a track that it never describes. */
    Owner of(long uuid) {
        Owner known = find(uuid);
        return known != null ? known : save(uuid, new Owner(processOf(0), 0, "track " + uuid, ""));
    }

    /** Every slice in rocpd is on a thread, so any other track with slices becomes one. */
    long threadOf(long uuid) {
        Owner track = of(uuid);
        if (track.thread != 0) {
            return track.thread;
        }
        long thread = threads.add(track.process, FIRST_SPARE_TID + threads.nextId(), track.name);
        return save(uuid, new Owner(track.process, thread, track.name, track.unit)).thread;
    }

    private Owner create(Descriptor track) {
        return switch (track.kind()) {
            case PROCESS -> {
                long process = processes.add(track.pid(), track.name());
                processOfPid.put(track.pid(), process);
                yield new Owner(process, 0, track.name(), "");
            }
            case THREAD -> {
                long process = processOf(track.pid());
                yield new Owner(process, threads.add(process, track.tid(), track.name()), track.name(), "");
            }
            case COUNTER, OTHER -> new Owner(of(track.parentUuid()).process, 0, track.name(), track.unit());
        };
    }

    private long processOf(long pid) {
        return processOfPid.computeIfAbsent(pid, unused -> processes.add(pid, "process " + pid));
    }

    private @Nullable Owner find(long uuid) {
        return recent.computeIfAbsent(uuid, unused -> {
            List<Object> row = database.run("SELECT process, thread, name, unit FROM owner WHERE uuid = ?", uuid);
            return row.isEmpty()
                    ? null
                    : new Owner(
                            ((Number) row.get(0)).longValue(),
                            ((Number) row.get(1)).longValue(),
                            (String) row.get(2),
                            (String) row.get(3));
        });
    }

    private Owner save(long uuid, Owner track) {
        database.run(
                "REPLACE INTO owner VALUES (?, ?, ?, ?, ?)", uuid, track.process, track.thread, track.name, track.unit);
        recent.put(uuid, track);
        return track;
    }
}
