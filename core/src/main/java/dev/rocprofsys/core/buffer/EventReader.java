package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The drain's end of one {@link Recorder}: follows its chain of chunks, and frees them. */
final class EventReader {
    /** A thread that writes as fast as the drain reads must not keep it from the others. */
    private static final int MAX_CHUNKS_PER_TURN = 256;

    private final Recorder recorder;
    private final ChunkPool pool;
    private Chunk chunk;
    private int position;
    private int depth;
    private long lastTime = Long.MIN_VALUE;
    private @Nullable TrackSink sink;
    private String trackName = "";

    /** The next in the list of those that the drain has not seen yet. */
    @Nullable
    EventReader nextNew;

    EventReader(Recorder recorder, ChunkPool pool, Chunk first) {
        this.recorder = recorder;
        this.pool = pool;
        this.chunk = first;
    }

    Track track() {
        return recorder.track();
    }

    boolean isFinished() {
        return recorder.isFinished();
    }

    /** Reads what is published, and tells whether it got to the end of that. */
    boolean read(EventDecoder decoder, Sink destination) throws IOException {
        if (!recorder.track().isIdentified()) {
            return true;
        }
        reportRename();
        for (int turn = 0; turn < MAX_CHUNKS_PER_TURN; turn++) {
            Chunk next = chunk.next;
            int published = chunk.published();
            if (position < published) {
                decode(decoder, published, sink != null ? sink : openTrack(destination));
            }
            if (next == null) {
                return true;
            }
            // Move on first: a release that meets a full heap may have unlinked the chunk already.
            Chunk done = chunk;
            chunk = next;
            position = 0;
            pool.release(done);
        }
        return false;
    }

    /** Ends the slices that are still open. */
    void closeTrack(long time) throws IOException {
        if (sink != null) {
            sink.cpuTime(recorder.track().cpuTime());
            for (; depth > 0; depth--) {
                lastTime = Math.max(recorder.endTimeAt(depth - 1, time), lastTime + 1);
                sink.end(lastTime);
            }
            sink.close();
        }
    }

    /** Only for a finished recorder, which no longer writes to its last chunk. */
    void releaseChunks() {
        for (Chunk rest = chunk; rest != null; ) {
            Chunk next = rest.next;
            pool.release(rest);
            rest = next;
        }
    }

    private void decode(EventDecoder decoder, int published, TrackSink track) throws IOException {
        decoder.position = position;
        decoder.depth = depth;
        decoder.lastTime = lastTime;
        try {
            decoder.decode(chunk.words, published, track);
        } finally {
            position = decoder.position;
            depth = decoder.depth;
            lastTime = decoder.lastTime;
        }
    }

    private TrackSink openTrack(Sink destination) {
        trackName = recorder.track().name();
        sink = destination.open(recorder.track());
        return sink;
    }

    private void reportRename() throws IOException {
        String name = recorder.track().name();
        if (sink != null && !name.equals(trackName)) {
            sink.renamed();
            trackName = name;
        }
    }
}
