package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.BadTrace.require;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.rocprofsys.perfetto.testing.Protos.TraceFile;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;

/** Splits a file into packets, and holds their bytes to the schema. */
final class Packets {
    private static final int PACKET_TAG = TraceFile.PACKET_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    private static final int MAX_COMPRESSED_BYTES = 512 << 10;

    private Packets() {}

    static void read(byte[] file, boolean mayBeCut, Consumer<TracePacket> action) {
        CodedInputStream in = CodedInputStream.newInstance(file);
        for (int start = 0; start < file.length; start = in.getTotalBytesRead()) {
            try {
                require(in.readRawByte() == PACKET_TAG, "not a packet");
                byte[] packet = bodyUnlessCut(in);
                if (packet == null) {
                    require(mayBeCut, "the last packet is cut");
                    return;
                }
                checkFields(CodedInputStream.newInstance(packet), TracePacket.getDescriptor());
                unwrap(TracePacket.parseFrom(packet), action);
            } catch (IOException | BadTrace fault) {
                throw new BadTrace("at byte " + start + ": " + fault.getMessage(), fault);
            }
        }
    }

    private static void unwrap(TracePacket packet, Consumer<TracePacket> action) throws IOException {
        if (!packet.hasCompressedPackets()) {
            action.accept(packet);
            return;
        }
        require(packet.getSerializedSize() < MAX_COMPRESSED_BYTES, "a compressed packet is too large");
        try (InputStream in =
                new InflaterInputStream(packet.getCompressedPackets().newInput())) {
            read(in.readAllBytes(), false, action);
        }
    }

    private static byte[] bodyUnlessCut(CodedInputStream in) throws IOException {
        try {
            return in.readByteArray();
        } catch (InvalidProtocolBufferException cut) {
            return null;
        }
    }

    /** Generated parsers forgive unknown, packed and doubled fields, which Perfetto drops. */
    private static void checkFields(CodedInputStream in, Descriptor message) throws IOException {
        List<Object> seen = new ArrayList<>();
        while (!in.isAtEnd()) {
            int tag = in.readTag();
            int number = WireFormat.getTagFieldNumber(tag);
            FieldDescriptor field = message.findFieldByNumber(number);
            require(field != null, "unknown field %d of %s", number, message.getName());
            require(
                    WireFormat.getTagWireType(tag) == field.getLiteType().getWireType(),
                    "%s is packed or has the wrong wire type",
                    field);
            if (!field.isRepeated()) {
                Object slot = Objects.requireNonNullElse(field.getContainingOneof(), field);
                require(!seen.contains(slot), "%s overwrites an earlier field", field);
                seen.add(slot);
            }
            checkValue(in, field, tag);
        }
    }

    private static void checkValue(CodedInputStream in, FieldDescriptor field, int tag) throws IOException {
        switch (field.getType()) {
            case MESSAGE -> {
                int outerLimit = in.pushLimit(in.readRawVarint32());
                checkFields(in, field.getMessageType());
                in.popLimit(outerLimit);
            }
            case ENUM -> require(field.getEnumType().findValueByNumber(in.readEnum()) != null, "unknown %s", field);
            case STRING -> in.readStringRequireUtf8();
            default -> in.skipField(tag);
        }
    }
}
