package dev.rocprofsys.perfetto;

import com.google.protobuf.WireFormat;
import dev.rocprofsys.perfetto.Fields.Event;
import dev.rocprofsys.perfetto.Fields.Packet;

/**
 * Writes the commonest packets in one go: a begin or an end on the default track, with known names and no details. Each
 * tag and length in those is one byte. The general way takes three times as long, and far longer to compile.
 */
final class PlainPackets {
    private static final int MAX_BYTES = 48;

    private PlainPackets() {}

    /** The ids of an end are 0. */
    static void write(ProtoWriter out, long sequence, long delta, int type, int category, int name) {
        out.reserve(MAX_BYTES);
        byte[] bytes = out.bytes();
        int packet = out.size() + 2;
        bytes[packet - 2] = Fields.TRACE_PACKET << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
        bytes[packet] = Packet.SEQUENCE_ID << 3;
        int at = ProtoWriter.putVarint(bytes, packet + 1, sequence);
        bytes[at] = Packet.TIMESTAMP << 3;
        int event = ProtoWriter.putVarint(bytes, at + 1, delta) + 2;
        bytes[event - 2] = Packet.TRACK_EVENT << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
        bytes[event] = Event.TYPE << 3;
        bytes[event + 1] = (byte) type;
        at = event + 2;
        if (name != 0) {
            bytes[at] = Event.CATEGORY_IID << 3;
            at = ProtoWriter.putVarint(bytes, at + 1, category);
            bytes[at] = Event.NAME_IID << 3;
            at = ProtoWriter.putVarint(bytes, at + 1, name);
        }
        bytes[event - 1] = (byte) (at - event);
        bytes[packet - 1] = (byte) (at - packet);
        out.truncate(at);
    }
}
