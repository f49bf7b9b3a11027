package dev.rocprofsys.perfetto.read;

import dev.rocprofsys.perfetto.packet.Cursor;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Attribute;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.Message;
import dev.rocprofsys.perfetto.packet.PacketReader;
import dev.rocprofsys.perfetto.packet.RawPacket;
import dev.rocprofsys.perfetto.read.TraceVisitor.Descriptor;
import dev.rocprofsys.perfetto.read.TraceVisitor.Descriptor.Kind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** Turns packets into calls of a visitor. Only the trace's interned data stays in memory. */
public final class TraceReader implements PacketReader.Visitor {
    private final List<SequenceState> sequences = new ArrayList<>();
    private final TrackEvent event = new TrackEvent();
    private final TraceVisitor visitor;
    /** Whether any packet had a time, a sequence or a track. Any text may happen to parse, but seldom to that. */
    private boolean isTrace;

    private boolean hasForeignData;

    public TraceReader(TraceVisitor visitor) {
        this.visitor = visitor;
    }

    /**
     * Reads up to the file's end, or to the first packet that is cut or damaged.
     *
     * @param progress is told, now and then, what share of the file has been read
     * @return whether the whole file was read
     * @throws IOException if the file cannot be read, or is no trace
     */
    public static boolean read(Path file, TraceVisitor visitor, DoubleConsumer progress) throws IOException {
        TraceReader reader = new TraceReader(visitor);
        // A pipe has no size, and a trace that is still being written outgrows its own.
        long size = Files.size(file);
        AtomicLong done = new AtomicLong();
        boolean whole = PacketReader.read(file, Long.MAX_VALUE, reader, bytes -> {
            if (done.addAndGet(bytes) < size) {
                progress.accept(done.get() / (double) size);
            }
        });
        boolean empty = whole && reader.sequences.isEmpty();
        if (!empty && !reader.isTrace) {
            throw new IOException(file + " is not a Perfetto trace");
        }
        if (reader.hasForeignData) {
            visitor.foreignData();
        }
        return whole;
    }

    @Override
    public void visit(RawPacket packet) {
        while (sequences.size() <= packet.sequenceIndex()) {
            sequences.add(new SequenceState());
        }
        if (packet.hasOtherFields()) {
            readOtherFields(packet);
        }
        SequenceState sequence = sequences.get(packet.sequenceIndex());
        int payload = packet.payloadTag();
        if (payload == RawPacket.EVENT && packet.isTimed()) {
            event.decode(packet.payload(), sequence, packet.time());
            visitor.event(event);
        } else if (payload == RawPacket.SAMPLE && packet.isTimed()) {
            visitor.sample(sample(packet.payload().message(), sequence, packet.time()));
        } else if (payload == RawPacket.DESCRIPTOR) {
            Descriptor track = descriptor(packet.payload().message());
            sequence.process = track.kind() == Kind.PROCESS ? track.uuid() : sequence.process;
            visitor.track(track);
        }
        isTrace |= packet.isTimed() || packet.sequenceId() != 0 || payload == RawPacket.DESCRIPTOR;
    }

    private void readOtherFields(RawPacket packet) {
        int index = packet.sequenceIndex();
        if (packet.clearsState()) {
            sequences.set(index, sequences.get(index).cleared());
        }
        SequenceState sequence = sequences.get(index);
        sequence.update(packet.asMessage());
        for (Message entry : packet.asMessage().message(Packet.ATTRIBUTES).messages(Attribute.ENTRY)) {
            String key = entry.text(Attribute.KEY);
            if (key.startsWith(Attribute.PREFIX)) {
                visitor.fact(sequence.process, key.substring(Attribute.PREFIX.length()), entry.text(Attribute.TEXT));
            }
        }
        for (Cursor in = packet.fields(); packet.payloadTag() == 0 && in.isBefore(packet.end()); ) {
            int tag = in.tag();
            int field = tag >>> 3;
            hasForeignData |= (tag & 7) == Cursor.NESTED
                    && field != Packet.INTERNED_DATA
                    && field != Packet.DEFAULTS
                    && field != Packet.ATTRIBUTES;
            in.skip(tag);
        }
    }

    private static Descriptor descriptor(Message track) {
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

    private static Sample sample(Message sample, SequenceState sequence, long time) {
        Message thread = sample.message(Fields.Sample.TASK_CONTEXT);
        return new Sample(
                sequence.sampleSource,
                time,
                thread.number(Fields.Sample.PID),
                thread.number(Fields.Sample.TID),
                sequence.stacks.get(sample.number(Fields.Sample.CALLSTACK_IID)),
                sample.number(Fields.Sample.WEIGHT));
    }
}
