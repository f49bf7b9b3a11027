package dev.rocprofsys.perfetto.merge;

import static dev.rocprofsys.perfetto.packet.Cursor.FIXED64;
import static dev.rocprofsys.perfetto.packet.Cursor.NESTED;
import static dev.rocprofsys.perfetto.packet.Cursor.VARINT;

import dev.rocprofsys.perfetto.ProtoWriter;
import dev.rocprofsys.perfetto.clock.Correction;
import dev.rocprofsys.perfetto.packet.Cursor;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Clock;
import dev.rocprofsys.perfetto.packet.Fields.Defaults;
import dev.rocprofsys.perfetto.packet.Fields.Descriptor;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.Fields.Sample;
import dev.rocprofsys.perfetto.packet.Fields.Snapshot;
import dev.rocprofsys.perfetto.packet.PacketReader;
import dev.rocprofsys.perfetto.packet.RawPacket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Copies a trace with its ids renumbered and its times corrected. Every other field, known or not, keeps its bytes. */
final class PacketCopier implements PacketReader.Visitor {
    static final int FLOW_ID = Event.FLOW_ID << 3 | FIXED64;
    static final int TERMINATING_FLOW_ID = Event.TERMINATING_FLOW_ID << 3 | FIXED64;

    private static final int RUN_BYTES = 64 << 10;

    private static final int DEFAULTS = Packet.DEFAULTS << 3 | NESTED;
    private static final int SNAPSHOT_CLOCK = Snapshot.CLOCKS << 3 | NESTED;
    private static final int TYPE = Event.TYPE << 3 | VARINT;
    private static final int TRACK_UUID = Event.TRACK_UUID << 3 | VARINT;
    private static final int COUNTER_UUID = Event.EXTRA_COUNTER_UUID << 3 | VARINT;
    private static final int DOUBLE_COUNTER_UUID = Event.EXTRA_DOUBLE_COUNTER_UUID << 3 | VARINT;
    private static final int EVENT_DEFAULTS = Defaults.TRACK_EVENT << 3 | NESTED;
    private static final int UUID = Descriptor.UUID << 3 | VARINT;
    private static final int PARENT_UUID = Descriptor.PARENT_UUID << 3 | VARINT;
    private static final int ORDER_RANK = Descriptor.ORDER_RANK << 3 | VARINT;
    private static final int PROCESS = Descriptor.PROCESS << 3 | NESTED;
    private static final int THREAD = Descriptor.THREAD << 3 | NESTED;
    private static final int SAMPLED_THREAD = Sample.TASK_CONTEXT << 3 | NESTED;

    /** One of the input's sequences, as the merged trace has it. */
    private static final class MergedSequence {
        long id;
        /** How far its delta clock has been moved so far. */
        long shift;
    }

    private final List<MergedSequence> sequences = new ArrayList<>();
    private final ProtoWriter out;
    private final MergedFile merged;
    private final Renumbering ids;
    private final Correction correction;
    private final long bootTime;

    /** The bytes of {@link #out} that are whole packets. Damage leaves part of one behind them. */
    private int whole;

    private boolean compressed;
    private long openSlices;

    PacketCopier(ProtoWriter out, MergedFile merged, Renumbering ids, Correction correction, long bootTime) {
        this.out = out;
        this.merged = merged;
        this.ids = ids;
        this.correction = correction;
        this.bootTime = bootTime;
    }

    @Override
    public void visit(RawPacket packet) throws IOException {
        if (whole >= RUN_BYTES || compressed != packet.wasCompressed()) {
            flush();
            compressed = packet.wasCompressed();
        }
        while (sequences.size() <= packet.sequenceIndex()) {
            sequences.add(new MergedSequence());
        }
        MergedSequence sequence = sequences.get(packet.sequenceIndex());
        int mark = out.open(Fields.TRACE_PACKET);
        if (packet.sequenceId() != 0) {
            sequence.id = sequence.id != 0 ? sequence.id : ids.newSequence();
            out.varint(Packet.SEQUENCE_ID, sequence.id);
        }
        if (packet.isTimed()) {
            long shift = correction.apply(packet.time()) - packet.time();
            out.varint(Packet.TIMESTAMP, packet.timestamp() + shift - (packet.isDelta() ? sequence.shift : 0));
            sequence.shift = packet.isDelta() ? shift : sequence.shift;
        }
        if (packet.hasOtherFields()) {
            copyOtherFields(packet);
        }
        Cursor in = packet.payload();
        switch (packet.payloadTag()) {
            case RawPacket.EVENT -> copyEvent(in, Packet.TRACK_EVENT);
            case RawPacket.DESCRIPTOR -> copyDescriptor(in);
            case RawPacket.SAMPLE -> copySample(in);
            case RawPacket.SNAPSHOT -> copySnapshot(in, sequence);
            default -> {}
        }
        out.close(mark);
        whole = out.size();
    }

    /** Writes the packets that have been copied, compressed if the input had them so. */
    void flush() throws IOException {
        out.truncate(whole);
        merged.append(out, compressed);
        out.truncate(0);
        whole = 0;
    }

    boolean leftSlicesOpen() {
        return openSlices > 0;
    }

    private void copyOtherFields(RawPacket packet) {
        for (Cursor in = packet.fields(); in.isBefore(packet.end()); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == DEFAULTS) {
                copyDefaults(in);
            } else if (tag == RawPacket.SEQUENCE_ID || tag == RawPacket.TIMESTAMP || tag == packet.payloadTag()) {
                in.skip(tag);
            } else {
                keep(in, from, tag);
            }
        }
    }

    /** Copies an event or the defaults for events, whose fields have the same numbers. */
    private void copyEvent(Cursor in, int field) {
        int eventEnd = in.enter();
        int mark = out.open(field);
        int unchangedFrom = in.at;
        while (in.isBefore(eventEnd)) {
            int from = in.at;
            int tag = in.tag();
            if (tag == TRACK_UUID || (tag >= COUNTER_UUID && holdsId(tag))) {
                out.raw(in.bytes, unchangedFrom, from);
                copyId(in, tag);
                unchangedFrom = in.at;
            } else if (tag == TYPE) {
                long type = in.varint();
                openSlices += type == Event.BEGIN ? 1 : type == Event.END ? -1 : 0;
            } else {
                in.skip(tag);
            }
        }
        out.raw(in.bytes, unchangedFrom, eventEnd);
        out.close(mark);
    }

    private boolean holdsId(int tag) {
        return tag == COUNTER_UUID
                || tag == DOUBLE_COUNTER_UUID
                || ((tag == FLOW_ID || tag == TERMINATING_FLOW_ID) && ids.hasSpawns());
    }

    private void copyId(Cursor in, int tag) {
        if (tag == FLOW_ID) {
            for (long flow : ids.flowStarts(in.fixed64())) {
                out.fixed64(Event.FLOW_ID, flow);
            }
        } else if (tag == TERMINATING_FLOW_ID) {
            out.fixed64(Event.TERMINATING_FLOW_ID, ids.flowEnd(in.fixed64()));
        } else {
            out.varint(tag >>> 3, ids.track(in.varint()));
        }
    }

    private void copyDefaults(Cursor in) {
        int mark = out.open(Packet.DEFAULTS);
        for (int defaultsEnd = in.enter(); in.isBefore(defaultsEnd); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == EVENT_DEFAULTS) {
                copyEvent(in, Defaults.TRACK_EVENT);
            } else {
                keep(in, from, tag);
            }
        }
        out.close(mark);
    }

    private void copyDescriptor(Cursor in) {
        int mark = out.open(Packet.TRACK_DESCRIPTOR);
        int descriptorEnd = in.enter();
        int descriptorStart = in.at;
        boolean isProcess = in.find(PROCESS, descriptorEnd);
        if (isProcess) {
            out.varint(Descriptor.ORDER_RANK, ids.place(in.peek(Descriptor.PID, in.enter())));
        }
        for (in.at = descriptorStart; in.isBefore(descriptorEnd); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == UUID || tag == PARENT_UUID) {
                copyId(in, tag);
            } else if (tag == PROCESS || tag == THREAD) {
                copyTask(in, tag, Descriptor.PID);
            } else if (tag == ORDER_RANK && isProcess) {
                in.skip(tag);
            } else {
                keep(in, from, tag);
            }
        }
        out.close(mark);
    }

    private void copySample(Cursor in) {
        int mark = out.open(Packet.STACK_SAMPLE);
        for (int sampleEnd = in.enter(); in.isBefore(sampleEnd); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == SAMPLED_THREAD) {
                copyTask(in, tag, Sample.PID);
            } else {
                keep(in, from, tag);
            }
        }
        out.close(mark);
    }

    private void copyTask(Cursor in, int tag, int pidField) {
        int taskEnd = in.enter();
        copyWith(in, tag >>> 3, taskEnd, pidField, ids.pid(in.peek(pidField, taskEnd)));
    }

    private void copySnapshot(Cursor in, MergedSequence sequence) {
        int mark = out.open(Packet.CLOCK_SNAPSHOT);
        for (int snapshotEnd = in.enter(); in.isBefore(snapshotEnd); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == SNAPSHOT_CLOCK) {
                copyClock(in, in.enter(), sequence);
            } else {
                keep(in, from, tag);
            }
        }
        out.close(mark);
    }

    /** All the clocks of our traces but the wall clock read {@code nanoTime}. */
    private void copyClock(Cursor in, int clockEnd, MergedSequence sequence) {
        long reading = in.peek(Clock.TIMESTAMP, clockEnd);
        long corrected = in.peek(Clock.ID, clockEnd) == Clock.REALTIME
                ? reading + correction.ofWallTime(reading - bootTime)
                : correction.apply(reading);
        if (in.peek(Clock.IS_INCREMENTAL, clockEnd) != 0) {
            sequence.shift = corrected - reading;
        }
        copyWith(in, Snapshot.CLOCKS, clockEnd, Clock.TIMESTAMP, corrected);
    }

    /** Copies the message that the cursor has entered, with one number replaced. */
    private void copyWith(Cursor in, int field, int messageEnd, int numberField, long number) {
        int mark = out.open(field);
        while (in.isBefore(messageEnd)) {
            int from = in.at;
            int tag = in.tag();
            if (tag == (numberField << 3 | VARINT)) {
                in.skip(tag);
                out.varint(numberField, number);
            } else {
                keep(in, from, tag);
            }
        }
        out.close(mark);
    }

    private void keep(Cursor in, int from, int tag) {
        in.skip(tag);
        out.raw(in.bytes, from, in.at);
    }
}
