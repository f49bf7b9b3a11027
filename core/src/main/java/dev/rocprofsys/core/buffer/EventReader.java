package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The drain's end of one {@link Recorder}: turns its words into calls on a sink, and frees the chunks. */
final class EventReader {
    /** A thread that writes as fast as the drain reads must not keep it from the others. */
    private static final int MAX_CHUNKS_PER_TURN = 256;

    private final Recorder recorder;
    private final Names names;
    private final ChunkPool pool;
    private Chunk chunk;
    private int position;
    private int limit;
    private int depth;
    private long lastTime = Long.MIN_VALUE;
    private @Nullable TrackSink sink;
    private String trackName = "";

    /** The next in the list of those that the drain has not seen yet. */
    @Nullable
    EventReader nextNew;

    EventReader(Recorder recorder, Names names, ChunkPool pool, Chunk first) {
        this.recorder = recorder;
        this.names = names;
        this.pool = pool;
        this.chunk = first;
    }

    boolean isFinished() {
        return recorder.isFinished();
    }

    /** Reads what is published, and tells whether it got to the end of that. */
    boolean read(Sink destination) throws IOException {
        if (!recorder.track().isIdentified()) {
            return true;
        }
        reportRename();
        for (int turn = 0; turn < MAX_CHUNKS_PER_TURN; turn++) {
            Chunk next = chunk.next;
            limit = chunk.published();
            while (position < limit) {
                readEvent(sink != null ? sink : openTrack(destination));
            }
            if (next == null) {
                return true;
            }
            pool.release(chunk);
            chunk = next;
            position = 0;
        }
        return false;
    }

    /** Ends the slices that are still open. */
    void closeTrack(long time) throws IOException {
        if (sink != null) {
            for (; depth > 0; depth--) {
                sink.end(advanceTo(time));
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

    private TrackSink openTrack(Sink destination) {
        trackName = recorder.track().name();
        sink = destination.open(recorder.track());
        return sink;
    }

    private void reportRename() throws IOException {
        String name = recorder.track().name();
        if (sink != null && !name.equals(trackName)) {
            trackName = name;
            sink.renamed();
        }
    }

    private void readEvent(TrackSink track) throws IOException {
        int start = position;
        try {
            decode(track);
        } catch (OutOfMemoryError e) {
            // The sink has forgotten the event, which is read again when there is memory.
            position = start;
            throw e;
        }
    }

    private void decode(TrackSink track) throws IOException {
        long header = next();
        long payload = Word.payload(header);
        switch (Word.kind(header)) {
            case Word.BEGIN -> {
                long ids = next();
                track.begin(advanceTo(payload), name(ids >> Integer.SIZE), name(ids), details(depth));
                depth++;
            }
            case Word.END -> {
                track.end(advanceTo(payload));
                depth--;
            }
            case Word.INSTANT -> {
                long ids = next();
                track.instant(advanceTo(payload), name(ids >> Integer.SIZE), name(ids), details(-1));
            }
            case Word.COUNTER -> {
                long ids = next();
                Name unit = name(ids >> Integer.SIZE);
                track.counter(advanceTo(payload), name(ids), unit, Double.longBitsToDouble(next()));
            }
            case Word.AMEND -> {
                Details details = details(-1);
                if (details != null) {
                    track.amend((int) payload, details);
                }
            }
            case Word.FORK -> track.fork(advanceTo(payload), (int) next(), next());
            default -> throw new IllegalStateException("not an event: " + Long.toHexString(header));
        }
    }

    /**
     * Reads the attributes that follow an event. Amendments that come straight after the begin of the slice at {@code
     * sliceDepth} join it, so that they are on disk even if the slice never ends.
     */
    private @Nullable Details details(int sliceDepth) {
        Details details = null;
        while (position < limit) {
            long word = chunk.words[position];
            if (Word.isAttribute(word)) {
                details = details == null ? new Details() : details;
                readAttribute(details);
            } else if (word == Word.of(Word.AMEND, sliceDepth)) {
                position++;
            } else {
                break;
            }
        }
        return details;
    }

    private void readAttribute(Details details) {
        long header = next();
        long key = Word.payload(header);
        switch (Word.kind(header)) {
            case Word.LONG -> details.put(name(key), next());
            case Word.DOUBLE -> details.put(name(key), Double.longBitsToDouble(next()));
            case Word.BOOLEAN -> details.put(name(key), next() != 0);
            case Word.TEXT -> details.put(name(key), name(next()));
            case Word.ARROW_IN -> details.arrowsIn().add(next());
            case Word.ARROW_OUT -> details.arrowsOut().add(next());
            case Word.FORKS -> details.expectForks();
            default -> throw new IllegalStateException("not an attribute: " + Long.toHexString(header));
        }
    }

    private Name name(long id) {
        return (int) id != 0 ? names.byId((int) id) : readText();
    }

    private Name readText() {
        char[] chars = new char[(int) next()];
        long word = 0;
        for (int i = 0; i < chars.length; i++) {
            word = i % Word.CHARS_PER_WORD == 0 ? next() : word >>> Character.SIZE;
            chars[i] = (char) word;
        }
        return Name.uninterned(new String(chars));
    }

    /** Perfetto orders equal times by their place in the file. Without ties, a sink may write in any order. */
    private long advanceTo(long time) {
        lastTime = Math.max(time, lastTime + 1);
        return lastTime;
    }

    private long next() {
        return chunk.words[position++];
    }
}
