package dev.rocprofsys.perfetto.merge;

import static dev.rocprofsys.perfetto.merge.Cursor.FIXED64;
import static dev.rocprofsys.perfetto.merge.Cursor.NESTED;
import static dev.rocprofsys.perfetto.merge.Cursor.VARINT;

import dev.rocprofsys.perfetto.Fields;
import dev.rocprofsys.perfetto.Fields.Clock;
import dev.rocprofsys.perfetto.Fields.Defaults;
import dev.rocprofsys.perfetto.Fields.Descriptor;
import dev.rocprofsys.perfetto.Fields.Event;
import dev.rocprofsys.perfetto.Fields.Packet;
import dev.rocprofsys.perfetto.Fields.Sample;
import dev.rocprofsys.perfetto.Fields.Snapshot;
import dev.rocprofsys.perfetto.ProtoWriter;
import dev.rocprofsys.perfetto.clock.Correction;
import java.io.IOException;

/** Copies a trace with its ids renumbered and its times corrected. Every other field, known or not, keeps its bytes. */
final class PacketCopier extends Pass {
    static final int FLOW_ID = Event.FLOW_ID << 3 | FIXED64;
    static final int TERMINATING_FLOW_ID = Event.TERMINATING_FLOW_ID << 3 | FIXED64;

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

    private final ProtoWriter out;
    private final Draft draft;
    private final Renumbering ids;
    private final Correction correction;
    private final long bootTime;

    /** The bytes of {@link #out} that are whole packets. Damage leaves part of one behind them. */
    private int whole;

    private long openSlices;

    PacketCopier(ProtoWriter out, Draft draft, Renumbering ids, Correction correction, long bootTime) {
        this.out = out;
        this.draft = draft;
        this.ids = ids;
        this.correction = correction;
        this.bootTime = bootTime;
    }

    @Override
    void visit(Cursor in) {
        int mark = out.open(Fields.TRACE_PACKET);
        if (sequence.id != 0) {
            sequence.mergedId = sequence.mergedId != 0 ? sequence.mergedId : ids.newSequence();
            out.varint(Packet.SEQUENCE_ID, sequence.mergedId);
        }
        if (timed) {
            long corrected = correction.apply(time);
            out.varint(Packet.TIMESTAMP, onDeltaClock ? corrected - sequence.mergedNow : corrected);
            sequence.mergedNow = onDeltaClock ? corrected : sequence.mergedNow;
        }
        if (hasOtherFields) {
            copyOtherFields(in);
        }
        switch (payload) {
            case EVENT -> copyEvent(in, Packet.TRACK_EVENT);
            case DESCRIPTOR -> copyDescriptor(in);
            case SAMPLE -> copySample(in);
            case SNAPSHOT -> copySnapshot(in);
            default -> {}
        }
        out.close(mark);
        whole = out.size();
    }

    @Override
    void endOfRun(boolean compressed) throws IOException {
        out.truncate(whole);
        draft.append(out, compressed);
        out.truncate(0);
        whole = 0;
    }

    boolean leftSlicesOpen() {
        return openSlices > 0;
    }

    private void copyOtherFields(Cursor in) {
        int payloadAt = in.at;
        for (in.at = start; in.isBefore(end); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == DEFAULTS) {
                copyDefaults(in);
            } else if (tag == SEQUENCE_ID || tag == TIMESTAMP || isPayload(tag)) {
                in.skip(tag);
            } else {
                keep(in, from, tag);
            }
        }
        in.at = payloadAt;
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

    private void copySnapshot(Cursor in) {
        int mark = out.open(Packet.CLOCK_SNAPSHOT);
        for (int snapshotEnd = in.enter(); in.isBefore(snapshotEnd); ) {
            int from = in.at;
            int tag = in.tag();
            if (tag == SNAPSHOT_CLOCK) {
                copyClock(in, in.enter());
            } else {
                keep(in, from, tag);
            }
        }
        out.close(mark);
    }

    /** All the clocks of our traces but the wall clock read {@code nanoTime}. */
    private void copyClock(Cursor in, int clockEnd) {
        long reading = in.peek(Clock.TIMESTAMP, clockEnd);
        long corrected = in.peek(Clock.ID, clockEnd) == Clock.REALTIME
                ? reading + correction.ofWallTime(reading - bootTime)
                : correction.apply(reading);
        if (in.peek(Clock.IS_INCREMENTAL, clockEnd) != 0) {
            sequence.mergedNow = corrected;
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
