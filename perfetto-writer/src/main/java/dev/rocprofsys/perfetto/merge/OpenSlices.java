package dev.rocprofsys.perfetto.merge;

import static dev.rocprofsys.perfetto.merge.Cursor.NESTED;

import dev.rocprofsys.perfetto.Fields;
import dev.rocprofsys.perfetto.Fields.Annotation;
import dev.rocprofsys.perfetto.Fields.Clock;
import dev.rocprofsys.perfetto.Fields.Defaults;
import dev.rocprofsys.perfetto.Fields.Event;
import dev.rocprofsys.perfetto.Fields.Packet;
import dev.rocprofsys.perfetto.ProtoWriter;
import dev.rocprofsys.perfetto.clock.Correction;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Finds the slices whose ends a cut has taken. A viewer would stretch them to the end of the whole job, so they end
 * at the last event of their track, and say that they were cut.
 */
final class OpenSlices extends Pass {
    private static final byte[] MARK = "cut_short".getBytes(StandardCharsets.UTF_8);

    private static final class Track {
        int depth;
        long lastTime;
    }

    private final Map<Long, Long> defaultTrackOfSequence = new HashMap<>();
    private final Map<Long, Track> tracks = new LinkedHashMap<>();

    @Override
    void visit(Cursor in) {
        int payloadAt = in.at;
        in.at = start;
        if (in.find(DEFAULTS, end)) {
            boolean hasTrack = in.find(Defaults.TRACK_EVENT << 3 | NESTED, in.enter());
            defaultTrackOfSequence.put(sequence.id, hasTrack ? in.peek(Event.TRACK_UUID, in.enter()) : 0);
        }
        if (payload == EVENT && timed) {
            in.at = payloadAt;
            int eventEnd = in.enter();
            long type = in.peek(Event.TYPE, eventEnd);
            long own = in.peek(Event.TRACK_UUID, eventEnd);
            Track track = tracks.computeIfAbsent(
                    own != 0 ? own : defaultTrackOfSequence.getOrDefault(sequence.id, 0L), uuid -> new Track());
            track.depth += type == Event.BEGIN ? 1 : type == Event.END ? -1 : 0;
            track.lastTime = Math.max(track.lastTime, time);
        }
    }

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
