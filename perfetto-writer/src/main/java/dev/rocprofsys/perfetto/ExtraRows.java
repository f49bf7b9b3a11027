package dev.rocprofsys.perfetto;

import dev.rocprofsys.perfetto.packet.Cursor;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Annotation;
import dev.rocprofsys.perfetto.packet.Fields.Descriptor;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.PacketReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/** Rows of slices that go after a finished trace, in a packet sequence of their own. */
public final class ExtraRows {
    /** That of all their events. A reader that passes over it sees the trace as it was recorded. */
    public static final String CATEGORY = "report";

    // The agent and a merge count their ids up from far below these.
    private static final long SEQUENCE = 0x7FFF_FFF0L;
    private static final long FIRST_ID = 0x7265_706F_7274_0000L;

    private static final int FLUSH_BYTES = 1 << 16;

    private final ProtoWriter out = new ProtoWriter();
    private long lastId = FIRST_ID;

    /** Whether a track is one of these rows. */
    public static boolean isRow(long track) {
        return track >>> Integer.SIZE == FIRST_ID >>> Integer.SIZE;
    }

    /** Adds a row above all processes, and returns its track. */
    public long row(String name) {
        int packet = openPacket();
        int descriptor = out.open(Packet.TRACK_DESCRIPTOR);
        out.varint(Descriptor.UUID, ++lastId);
        out.text(Descriptor.NAME, name);
        out.close(descriptor);
        out.close(packet);
        return lastId;
    }

    /** Returns the id of an arrow that leaves the slice, if one is wanted. The slices of a row must not overlap. */
    public long slice(long track, String name, long from, long to, Map<String, String> arguments, boolean withArrow) {
        int packet = openPacket();
        int event = openEvent(Event.BEGIN, track, from);
        out.text(Event.NAME, name);
        arguments.forEach((key, value) -> {
            int annotation = out.open(Event.ANNOTATION);
            out.text(Annotation.NAME, key);
            out.text(Annotation.STRING, value);
            out.close(annotation);
        });
        if (withArrow) {
            out.fixed64(Event.FLOW_ID, ++lastId);
        }
        out.close(event);
        out.close(packet);
        packet = openPacket();
        out.close(openEvent(Event.END, track, to));
        out.close(packet);
        return lastId;
    }

    /** Ends an arrow at an instant on one of the trace's own tracks, inside whatever slice is open there. */
    public void pointAt(long arrow, long track, String name, long time) {
        int packet = openPacket();
        int event = openEvent(Event.INSTANT, track, time);
        out.text(Event.NAME, name);
        out.fixed64(Event.TERMINATING_FLOW_ID, arrow);
        out.close(event);
        out.close(packet);
    }

    /** Writes the trace's whole packets, uncompressed, and then the rows. Rows that the trace has already are left out. */
    public void writeAfter(Path trace, OutputStream target) throws IOException {
        ProtoWriter copy = new ProtoWriter();
        PacketReader.Visitor copier = packet -> {
            if (packet.sequenceId() != SEQUENCE) {
                Cursor fields = packet.fields();
                int mark = copy.open(Fields.TRACE_PACKET);
                copy.raw(fields.bytes, fields.at, packet.end());
                copy.close(mark);
            }
            if (copy.size() >= FLUSH_BYTES) {
                target.write(copy.bytes(), 0, copy.size());
                copy.truncate(0);
            }
        };
        boolean unused = PacketReader.read(trace, Long.MAX_VALUE, copier, bytes -> {});
        target.write(copy.bytes(), 0, copy.size());
        target.write(out.bytes(), 0, out.size());
    }

    private int openPacket() {
        int packet = out.open(Fields.TRACE_PACKET);
        out.varint(Packet.SEQUENCE_ID, SEQUENCE);
        return packet;
    }

    private int openEvent(int type, long track, long time) {
        out.varint(Packet.TIMESTAMP, time);
        int event = out.open(Packet.TRACK_EVENT);
        out.varint(Event.TYPE, type);
        out.varint(Event.TRACK_UUID, track);
        out.text(Event.CATEGORY, CATEGORY);
        return event;
    }
}
