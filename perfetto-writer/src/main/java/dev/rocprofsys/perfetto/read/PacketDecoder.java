package dev.rocprofsys.perfetto.read;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.rocprofsys.perfetto.Fields;
import dev.rocprofsys.perfetto.Fields.Attribute;
import dev.rocprofsys.perfetto.Fields.Packet;
import dev.rocprofsys.perfetto.read.TraceVisitor.Descriptor;
import dev.rocprofsys.perfetto.read.TraceVisitor.Descriptor.Kind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Sample;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns packets into calls of a visitor. Kinds of packet that we never write are passed over. */
final class PacketDecoder {
    private final Map<Long, SequenceState> sequences = new HashMap<>();
    private final TrackEvent event = new TrackEvent();
    private final TraceVisitor visitor;
    private boolean recognised;
    private boolean foreign;
    private long lastId;
    private @Nullable SequenceState last;

    PacketDecoder(TraceVisitor visitor) {
        this.visitor = visitor;
    }

    /** Whether any packet had a time, a sequence or a track. Any text may happen to parse, but seldom to that. */
    boolean hasSeenATrace() {
        return recognised;
    }

    boolean hasSeenForeignData() {
        return foreign;
    }

    /** Returns the packet's compressed packets, if it has some. */
    @Nullable
    ByteString decode(byte[] packet) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(packet);
        long sequenceId = 0;
        long flags = 0;
        long timestamp = 0;
        long clock = 0;
        boolean timed = false;
        int eventStart = 0;
        int eventSize = 0;
        boolean rareFields = false;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case Packet.SEQUENCE_ID << 3 -> sequenceId = in.readUInt64();
                case Packet.SEQUENCE_FLAGS << 3 -> flags = in.readUInt64();
                case Packet.CLOCK_ID << 3 -> clock = in.readUInt64();
                case Packet.TIMESTAMP << 3 -> {
                    timestamp = in.readUInt64();
                    timed = true;
                }
                case Packet.TRACK_EVENT << 3 | Wire.BYTES -> {
                    eventSize = in.readRawVarint32();
                    eventStart = in.getTotalBytesRead();
                    in.skipRawBytes(eventSize);
                }
                case Packet.COMPRESSED_PACKETS << 3 | Wire.BYTES -> {
                    return in.readBytes();
                }
                default -> {
                    rareFields = true;
                    foreign |= isForeignData(tag);
                    Wire.skip(in, tag);
                }
            }
        }

        // Fields come in any order, but each of these steps may need those before it.
        SequenceState sequence = sequenceOf(sequenceId);
        if ((flags & Packet.STATE_CLEARED) != 0) {
            sequence.clear();
        }
        Message rare = rareFields ? new Message(ByteString.copyFrom(packet)) : null;
        if (rare != null) {
            update(sequence, rare);
        }
        recognised |= timed || sequenceId != 0 || (rare != null && rare.has(Packet.TRACK_DESCRIPTOR));
        long time = timed ? sequence.timeOf(timestamp, clock) : 0;
        if (eventSize > 0 && timed) {
            event.decode(CodedInputStream.newInstance(packet, eventStart, eventSize), sequence, time);
            visitor.event(event);
        } else if (rare != null && rare.has(Packet.TRACK_DESCRIPTOR)) {
            Descriptor track = descriptor(rare.message(Packet.TRACK_DESCRIPTOR));
            sequence.process = track.kind() == Kind.PROCESS ? track.uuid() : sequence.process;
            visitor.track(track);
        } else if (rare != null && rare.has(Packet.ATTRIBUTES)) {
            for (Message entry : rare.message(Packet.ATTRIBUTES).messages(Attribute.ENTRY)) {
                String key = entry.text(Attribute.KEY);
                if (key.startsWith(Attribute.PREFIX)) {
                    visitor.fact(
                            sequence.process, key.substring(Attribute.PREFIX.length()), entry.text(Attribute.TEXT));
                }
            }
        } else if (rare != null && rare.has(Packet.STACK_SAMPLE) && timed) {
            visitor.sample(sample(rare.message(Packet.STACK_SAMPLE), sequence, time));
        }
        return null;
    }

    private static boolean isForeignData(int tag) {
        return switch (tag >>> 3) {
            case Packet.CLOCK_SNAPSHOT,
                    Packet.INTERNED_DATA,
                    Packet.DEFAULTS,
                    Packet.TRACK_DESCRIPTOR,
                    Packet.ATTRIBUTES,
                    Packet.STACK_SAMPLE -> false;
            default -> (tag & 7) == Wire.BYTES;
        };
    }

    private SequenceState sequenceOf(long id) {
        if (last == null || id != lastId) {
            last = sequences.computeIfAbsent(id, unused -> new SequenceState());
            lastId = id;
        }
        return last;
    }

    private static void update(SequenceState sequence, Message packet) throws IOException {
        if (packet.has(Packet.DEFAULTS)) {
            sequence.setDefaults(packet.message(Packet.DEFAULTS));
        }
        if (packet.has(Packet.CLOCK_SNAPSHOT)) {
            sequence.setClocks(packet.message(Packet.CLOCK_SNAPSHOT));
        }
        for (Message data : packet.messages(Packet.INTERNED_DATA)) {
            sequence.intern(data);
        }
    }

    private static Descriptor descriptor(Message track) throws IOException {
        long uuid = track.number(Fields.Descriptor.UUID);
        long parent = track.number(Fields.Descriptor.PARENT_UUID);
        if (track.has(Fields.Descriptor.THREAD)) {
            Message thread = track.message(Fields.Descriptor.THREAD);
            String name = thread.text(Fields.Descriptor.THREAD_NAME);
            long pid = thread.number(Fields.Descriptor.PID);
            return new Descriptor(uuid, parent, Kind.THREAD, name, pid, thread.number(Fields.Descriptor.TID), "");
        }
        if (track.has(Fields.Descriptor.PROCESS)) {
            Message process = track.message(Fields.Descriptor.PROCESS);
            String name = process.text(Fields.Descriptor.PROCESS_NAME);
            return new Descriptor(uuid, parent, Kind.PROCESS, name, process.number(Fields.Descriptor.PID), 0, "");
        }
        Kind kind = track.has(Fields.Descriptor.COUNTER) ? Kind.COUNTER : Kind.OTHER;
        String unit = track.message(Fields.Descriptor.COUNTER).text(Fields.Descriptor.UNIT_NAME);
        return new Descriptor(uuid, parent, kind, track.text(Fields.Descriptor.NAME), 0, 0, unit);
    }

    private static Sample sample(Message sample, SequenceState sequence, long time) throws IOException {
        Message thread = sample.message(Fields.Sample.TASK_CONTEXT);
        return new Sample(
                sequence.sampleSource,
                time,
                thread.number(Fields.Sample.PID),
                thread.number(Fields.Sample.TID),
                sequence.stack(sample.number(Fields.Sample.CALLSTACK_IID)),
                sample.number(Fields.Sample.WEIGHT));
    }
}
