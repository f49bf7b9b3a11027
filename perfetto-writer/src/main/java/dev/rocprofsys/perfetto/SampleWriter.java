package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.core.event.Track;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;

/** Writes each sample twice: as a packet for the flame graph, and as slices beside its thread. */
final class SampleWriter {
    /** Longer than samples take to arrive. */
    private static final long FORGET_AFTER_NANOS = 3_000_000_000L;

    private final TraceSession session;
    private final Map<Kind, SampleSequence> sequences = new EnumMap<>(Kind.class);
    private final Map<Long, SampleTrack> tracks = new HashMap<>();

    SampleWriter(TraceSession session, ProtoWriter out, Sequence events, long pid, long memoryBudget) {
        this.session = session;
        for (Kind kind : Kind.values()) {
            long share = memoryBudget / (kind == Kind.CPU ? 16 : 64);
            sequences.put(kind, new SampleSequence(out, events, kind, pid, share));
        }
    }

    void write(StackSample sample) throws IOException {
        if (!session.admitEvent()) {
            return;
        }
        SampleTrack track = tracks.get(sample.tid());
        if (track == null) {
            track = new SampleTrack(
                    session.newWriter(Track.beside(sample.tid(), sample.threadName(), "")), sample.time());
            tracks.put(sample.tid(), track);
        }
        track.describe();
        Objects.requireNonNull(sequences.get(sample.kind())).write(sample);
        track.draw(sample);
    }

    /** Ends the slices of threads that have not been seen for a while, and may be dead. */
    void closeQuietTracks(long now) throws IOException {
        for (Iterator<SampleTrack> all = tracks.values().iterator(); all.hasNext(); ) {
            SampleTrack track = all.next();
            if (now - track.lastSeen() > FORGET_AFTER_NANOS) {
                track.close();
                all.remove();
            }
        }
    }

    void close() throws IOException {
        for (SampleTrack track : tracks.values()) {
            track.close();
        }
    }
}
