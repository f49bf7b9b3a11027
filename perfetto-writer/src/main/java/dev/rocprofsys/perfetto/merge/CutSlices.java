package dev.rocprofsys.perfetto.merge;

import dev.rocprofsys.perfetto.ProtoWriter;
import dev.rocprofsys.perfetto.clock.Correction;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Annotation;
import dev.rocprofsys.perfetto.packet.Fields.Clock;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.read.TraceVisitor;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Finds the slices whose ends a cut has taken. A viewer would stretch them to the end of the whole job, so they end
 * at the last event of their track, and say that they were cut.
 */
final class CutSlices implements TraceVisitor {
    private static final byte[] MARK = "cut_short".getBytes(StandardCharsets.UTF_8);

    private static final class Track {
        int depth;
        long lastTime;
    }

    private final Map<Long, Track> tracks = new LinkedHashMap<>();

    @Override
    public void track(Descriptor track) {}

    @Override
    public void event(TrackEvent event) {
        Track track = tracks.computeIfAbsent(event.track(), uuid -> new Track());
        track.depth += event.type() == TrackEvent.Type.BEGIN ? 1 : event.type() == TrackEvent.Type.END ? -1 : 0;
        track.lastTime = Math.max(track.lastTime, event.time());
        if (track.depth == 0) {
            // A trace may have millions of threads that have ended.
            tracks.remove(event.track());
        }
    }

    @Override
    public void sample(Sample sample) {}

    void writeEnds(ProtoWriter out, Renumbering ids, Correction correction) {
        long ownSequence = ids.newSequence();
        tracks.forEach((uuid, track) -> {
            for (int i = 1; i <= track.depth; i++) {
                int packet = out.open(Fields.TRACE_PACKET);
                out.varint(Packet.SEQUENCE_ID, ownSequence);
                out.varint(Packet.TIMESTAMP, correction.apply(track.lastTime) + i);
                out.varint(Packet.CLOCK_ID, Clock.MONOTONIC);
                writeEnd(out, ids.track(uuid));
                out.close(packet);
            }
        });
    }

    private static void writeEnd(ProtoWriter out, long track) {
        int event = out.open(Packet.TRACK_EVENT);
        out.varint(Event.TYPE, Event.END);
        out.varint(Event.TRACK_UUID, track);
        int annotation = out.open(Event.ANNOTATION);
        int name = out.open(Annotation.NAME);
        out.raw(MARK, 0, MARK.length);
        out.close(name);
        out.varint(Annotation.BOOL, 1);
        out.close(annotation);
        out.close(event);
    }
}
