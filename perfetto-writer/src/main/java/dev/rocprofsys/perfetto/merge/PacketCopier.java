package dev.rocprofsys.perfetto.merge;

import static com.google.protobuf.WireFormat.WIRETYPE_FIXED64;
import static com.google.protobuf.WireFormat.WIRETYPE_LENGTH_DELIMITED;
import static com.google.protobuf.WireFormat.WIRETYPE_VARINT;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.rocprofsys.perfetto.Fields;
import dev.rocprofsys.perfetto.Fields.Defaults;
import dev.rocprofsys.perfetto.Fields.Descriptor;
import dev.rocprofsys.perfetto.Fields.Event;
import dev.rocprofsys.perfetto.Fields.Packet;
import dev.rocprofsys.perfetto.ProtoWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** Copies one block of packets with their ids renumbered. Every other field, known or not, keeps its bytes. */
final class PacketCopier {
    private static final int TRACE_PACKET = Fields.TRACE_PACKET << 3 | WIRETYPE_LENGTH_DELIMITED;
    private static final int SEQUENCE_ID = Packet.SEQUENCE_ID << 3 | WIRETYPE_VARINT;
    private static final int TIMESTAMP = Packet.TIMESTAMP << 3 | WIRETYPE_VARINT;
    private static final int TRACK_EVENT = Packet.TRACK_EVENT << 3 | WIRETYPE_LENGTH_DELIMITED;
    private static final int TRACK_DESCRIPTOR = Packet.TRACK_DESCRIPTOR << 3 | WIRETYPE_LENGTH_DELIMITED;
    private static final int DEFAULTS = Packet.DEFAULTS << 3 | WIRETYPE_LENGTH_DELIMITED;
    private static final int COMPRESSED_PACKETS = Packet.COMPRESSED_PACKETS << 3 | WIRETYPE_LENGTH_DELIMITED;
    private static final int EVENT_DEFAULTS = Defaults.TRACK_EVENT << 3 | WIRETYPE_LENGTH_DELIMITED;
    private static final int UUID = Descriptor.UUID << 3 | WIRETYPE_VARINT;
    private static final int PARENT_UUID = Descriptor.PARENT_UUID << 3 | WIRETYPE_VARINT;
    private static final int TRACK_UUID = Event.TRACK_UUID << 3 | WIRETYPE_VARINT;
    private static final int COUNTER_UUID = Event.EXTRA_COUNTER_UUID << 3 | WIRETYPE_VARINT;
    private static final int DOUBLE_COUNTER_UUID = Event.EXTRA_DOUBLE_COUNTER_UUID << 3 | WIRETYPE_VARINT;
    private static final int FLOW_ID = Event.FLOW_ID << 3 | WIRETYPE_FIXED64;
    private static final int TERMINATING_FLOW_ID = Event.TERMINATING_FLOW_ID << 3 | WIRETYPE_FIXED64;

    /** The messages in a packet that hold ids. An event's defaults have the same field numbers as an event. */
    private enum Message {
        PACKET_DEFAULTS,
        EVENT,
        DESCRIPTOR
    }

    private final byte[] block;
    private final CodedInputStream in;
    private final ProtoWriter out;
    private final Renumbering ids;
    private final boolean inflated;

    private PacketCopier(byte[] block, int size, ProtoWriter out, Renumbering ids, boolean inflated) {
        this.block = block;
        this.in = CodedInputStream.newInstance(block, 0, size);
        this.out = out;
        this.ids = ids;
        this.inflated = inflated;
    }

    /** Returns how many bytes of the block it copied, which is less than all if a packet is damaged. */
    static int copy(byte[] block, int size, ProtoWriter out, Renumbering ids) {
        return new PacketCopier(block, size, out, ids, false).copyPackets();
    }

    private int copyPackets() {
        int read = 0;
        int written = out.size();
        try {
            while (in.readTag() == TRACE_PACKET) {
                copyPacket();
                read = in.getTotalBytesRead();
                written = out.size();
            }
        } catch (IOException damaged) {
            // Both ends are in memory, so the packet itself is the cause.
            out.truncate(written);
        }
        return read;
    }

    private void copyPacket() throws IOException {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        int mark = out.open(Fields.TRACE_PACKET);
        while (!in.isAtEnd()) {
            int start = in.getTotalBytesRead();
            int tag = in.readTag();
            switch (tag) {
                case SEQUENCE_ID -> out.varint(Packet.SEQUENCE_ID, ids.sequence(in.readUInt64()));
                case TIMESTAMP -> out.varint(Packet.TIMESTAMP, in.readUInt64());
                case TRACK_EVENT -> copyMessage(Packet.TRACK_EVENT, Message.EVENT);
                case TRACK_DESCRIPTOR -> copyMessage(Packet.TRACK_DESCRIPTOR, Message.DESCRIPTOR);
                case DEFAULTS -> copyMessage(Packet.DEFAULTS, Message.PACKET_DEFAULTS);
                case COMPRESSED_PACKETS -> copyCompressed(in.readByteArray());
                default -> {
                    skip(tag);
                    out.raw(block, start, in.getTotalBytesRead());
                }
            }
        }
        out.close(mark);
        in.popLimit(outerLimit);
    }

    private void copyMessage(int field, Message message) throws IOException {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        int mark = out.open(field);
        int unchangedFrom = in.getTotalBytesRead();
        while (!in.isAtEnd()) {
            int start = in.getTotalBytesRead();
            int tag = in.readTag();
            if (holdsIds(message, tag)) {
                out.raw(block, unchangedFrom, start);
                rewrite(tag);
                unchangedFrom = in.getTotalBytesRead();
            } else {
                skip(tag);
            }
        }
        out.raw(block, unchangedFrom, in.getTotalBytesRead());
        out.close(mark);
        in.popLimit(outerLimit);
    }

    private static boolean holdsIds(Message message, int tag) {
        return switch (tag) {
            case TRACK_UUID, COUNTER_UUID, DOUBLE_COUNTER_UUID, FLOW_ID, TERMINATING_FLOW_ID ->
                message == Message.EVENT;
            case UUID, PARENT_UUID -> message == Message.DESCRIPTOR;
            case EVENT_DEFAULTS -> message == Message.PACKET_DEFAULTS;
            default -> false;
        };
    }

    private void rewrite(int tag) throws IOException {
        int field = WireFormat.getTagFieldNumber(tag);
        switch (tag) {
            case EVENT_DEFAULTS -> copyMessage(field, Message.EVENT);
            case TERMINATING_FLOW_ID -> out.fixed64(field, ids.flowEnd(in.readFixed64()));
            case FLOW_ID -> {
                for (long flow : ids.flowStarts(in.readFixed64())) {
                    out.fixed64(field, flow);
                }
            }
            default -> out.varint(field, ids.track(in.readUInt64()));
        }
    }

    private void skip(int tag) throws IOException {
        if (!in.skipField(tag)) {
            throw new InvalidProtocolBufferException("a group ends that never began");
        }
    }

    private void copyCompressed(byte[] deflated) throws IOException {
        ProtoWriter copy = new ProtoWriter();
        try (InputStream source = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
            byte[] packets = source.readNBytes(PacketBlocks.MAX_PACKET_BYTES);
            if (inflated
                    || source.read() >= 0
                    || new PacketCopier(packets, packets.length, copy, ids, true).copyPackets() < packets.length) {
                throw new InvalidProtocolBufferException("compressed packets are nested, too large or damaged");
            }
        }
        try (InputStream source = new DeflaterInputStream(new ByteArrayInputStream(copy.bytes(), 0, copy.size()))) {
            byte[] packets = source.readAllBytes();
            int mark = out.open(Packet.COMPRESSED_PACKETS);
            out.raw(packets, 0, packets.length);
            out.close(mark);
        }
    }
}
