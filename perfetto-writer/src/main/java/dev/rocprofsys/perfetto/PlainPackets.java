package dev.rocprofsys.perfetto;

import com.google.protobuf.WireFormat;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import org.jspecify.annotations.Nullable;

/**
 * Writes the commonest packets in one go: an event on the default track, with known names and at most one known text as
 * its argument. Each length in those is one byte. The general way is slower, and takes far longer to compile.
 */
final class PlainPackets {
    private static final int MAX_BYTES = 64;

    private PlainPackets() {}

    /** The ids of an end are 0. */
    static void write(
            ProtoWriter out,
            long sequence,
            long delta,
            int type,
            int category,
            int name,
            Details.@Nullable Argument text) {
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
        if (text != null) {
            int annotation = at + 2;
            bytes[at] = Event.ANNOTATION << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
            bytes[annotation] = Fields.Annotation.NAME_IID << 3;
            at = ProtoWriter.putVarint(bytes, annotation + 1, text.key().id());
            at = ProtoWriter.putVarint(bytes, at, Fields.Annotation.STRING_IID << 3);
            at = ProtoWriter.putVarint(bytes, at, ((Name) text.value()).id());
            bytes[annotation - 1] = (byte) (at - annotation);
        }
        bytes[event - 1] = (byte) (at - event);
        bytes[packet - 1] = (byte) (at - packet);
        out.truncate(at);
    }
}
