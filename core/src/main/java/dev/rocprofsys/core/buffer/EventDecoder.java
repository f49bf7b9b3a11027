package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Turns words into calls on a sink. Its state changes with every word, so the drain makes a new one for each pass. A
 * long-lived one would end up sharing a cache line with something that the application's threads read.
 */
final class EventDecoder {
    private final Names names;
    private long[] words = {};
    private int limit;

    // After a failure these stand at the start of the event that the sink did not take.
    int position;
    int depth;
    long lastTime;

    EventDecoder(Names names) {
        this.names = names;
    }

    /** Decodes from {@link #position} up to {@code end}. */
    void decode(long[] chunkWords, int end, TrackSink track) throws IOException {
        words = chunkWords;
        limit = end;
        int start = position;
        try {
            for (; position < limit; start = position) {
                decode(track);
            }
        } finally {
            position = start;
        }
    }

    private void decode(TrackSink track) throws IOException {
        long header = next();
        long payload = Word.payload(header);
        switch (Word.kind(header)) {
            case Word.BEGIN -> {
                long ids = next();
                Name category = name(ids >> Integer.SIZE);
                Name name = name(ids);
                Details details = join(details(depth), names.impliedBy(name));
                if (position < limit && Word.kind(words[position]) == Word.END) {
                    track.leaf(advanceTo(payload), advanceTo(Word.payload(next())), category, name, details);
                } else {
                    track.begin(advanceTo(payload), category, name, details);
                    depth++;
                }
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
            case Word.CPU_TIME -> track.cpuTime(payload);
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
            long word = words[position];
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

    private static @Nullable Details join(@Nullable Details own, @Nullable Details implied) {
        return own == null ? implied : implied == null ? own : own.putAll(implied);
    }

    @OutOfLine
    private void readAttribute(Details details) {
        long header = next();
        int kind = Word.kind(header);
        switch (kind) {
            case Word.LONG, Word.DOUBLE, Word.BOOLEAN, Word.TEXT ->
                details.put(name(Word.payload(header)), value(kind));
            case Word.ARROW_IN -> details.arrowsIn().add(next());
            case Word.ARROW_OUT -> details.arrowsOut().add(next());
            case Word.PROFILE_ONLY -> details.keepFromTrace();
            case Word.FORKS -> details.expectForks();
            default -> throw new IllegalStateException("not an attribute: " + Long.toHexString(header));
        }
    }

    private Object value(int kind) {
        long word = next();
        return switch (kind) {
            case Word.LONG -> word;
            case Word.DOUBLE -> Double.longBitsToDouble(word);
            case Word.BOOLEAN -> word != 0;
            default -> name(word);
        };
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
        return words[position++];
    }
}
