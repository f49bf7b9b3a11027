package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.event.Track;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Gives tracks their uuids. To Perfetto a second uuid for a tid is a second thread, so a thread and the tracks beside it
 * must agree on one, whichever comes first. A tid that the kernel has reused does get a new one.
 */
final class TrackIds {
    /** Late events trail a thread's death by a second or so, in which a JVM can end about this many. */
    private static final int MAX_CLOSED_THREADS = 8192;

    // Perfetto lists threads by rank, and then by tid. Only a thread's first descriptor counts.
    private static final int MAIN_RANK = -1;
    private static final int RANK_WITHOUT_EVENTS = 1;

    static final class Id {
        final long uuid;

        /** It puts {@code main} first, and last the threads that only samples tell of, such as the JVM's own. */
        final int rank;

        /** The thread that the track is beside, or null if it is under the process. */
        final @Nullable Id parent;

        Track track;
        private int users;
        boolean hasOwnEvents;

        private Id(long uuid, Track track, @Nullable Id parent, int rank) {
            this.uuid = uuid;
            this.rank = rank;
            this.track = track;
            this.parent = parent;
        }
    }

    private final Map<Long, Id> threads = new HashMap<>();
    private final Queue<Id> closedThreads = new ArrayDeque<>();
    private final long processUuid;

    TrackIds(long processUuid) {
        this.processUuid = processUuid;
    }

    Id open(Track track) {
        Track shared = track.shared();
        if (shared != null) {
            return shared.isThread() ? useThread(shared, rankOf(shared)) : open(shared);
        } else if (track.isThread()) {
            return openThread(track);
        }
        Track neighbour = track.neighbour();
        Id parent = neighbour == null ? null : useThread(neighbour, RANK_WITHOUT_EVENTS);
        return new Id(processUuid + track.number(), track, parent, 0);
    }

    void close(Id id) {
        Id thread = id.parent != null ? id.parent : id;
        if (thread.track.isThread() && --thread.users == 0) {
            closedThreads.add(thread);
        }
        if (closedThreads.size() > MAX_CLOSED_THREADS) {
            Id oldest = closedThreads.remove();
            if (oldest.users == 0) {
                threads.remove(oldest.track.tid(), oldest);
            }
        }
    }

    private Id openThread(Track track) {
        Id known = threads.get(track.tid());
        if (known != null && known.hasOwnEvents) {
            threads.remove(track.tid());
        }
        Id id = useThread(track, rankOf(track));
        id.track = track;
        id.hasOwnEvents = true;
        return id;
    }

    private static int rankOf(Track thread) {
        return thread.name().equals("main") ? MAIN_RANK : 0;
    }

    private Id useThread(Track thread, int rank) {
        Id id = threads.get(thread.tid());
        if (id == null) {
            id = new Id(processUuid + thread.number(), thread, null, rank);
            threads.put(thread.tid(), id);
        }
        id.users++;
        return id;
    }
}
