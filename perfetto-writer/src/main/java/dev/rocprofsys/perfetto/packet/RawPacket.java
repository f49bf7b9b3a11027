package dev.rocprofsys.perfetto.packet;

import static dev.rocprofsys.perfetto.packet.Cursor.NESTED;
import static dev.rocprofsys.perfetto.packet.Cursor.VARINT;

import dev.rocprofsys.perfetto.packet.Fields.Defaults;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import java.util.HashMap;
import java.util.Map;

/** A packet with its sequence and time worked out, and its payload still encoded. One object serves for all packets. */
public final class RawPacket {
    public static final int SEQUENCE_ID = Packet.SEQUENCE_ID << 3 | VARINT;
    public static final int TIMESTAMP = Packet.TIMESTAMP << 3 | VARINT;

    // The tags of the payloads that we know.
    public static final int EVENT = Packet.TRACK_EVENT << 3 | NESTED;
    public static final int DESCRIPTOR = Packet.TRACK_DESCRIPTOR << 3 | NESTED;
    public static final int SNAPSHOT = Packet.CLOCK_SNAPSHOT << 3 | NESTED;
    public static final int SAMPLE = Packet.STACK_SAMPLE << 3 | NESTED;
    static final int COMPRESSED = Packet.COMPRESSED_PACKETS << 3 | NESTED;

    private final Map<Long, SequenceClocks> sequences = new HashMap<>();
    private SequenceClocks sequence = sequenceOf(0);
    private Cursor in = new Cursor(new byte[0], 0, 0);
    private int start;
    private int payloadTag;
    private int payloadAt;
    private boolean timed;
    private boolean isDelta;
    private long timestamp;
    private long time;
    private boolean hasOtherFields;
    private boolean wasCompressed;

    RawPacket() {}

    /** It is 0 if the packet names no sequence. */
    public long sequenceId() {
        return sequence.sequenceId;
    }

    /** Sequences are numbered from 0 as they appear. */
    public int sequenceIndex() {
        return sequence.sequenceIndex;
    }

    public boolean isTimed() {
        return timed;
    }

    /** In nanoseconds of the system's clock. */
    public long time() {
        return time;
    }

    /** As the packet has it, on whatever clock. */
    public long timestamp() {
        return timestamp;
    }

    /** Whether the timestamp counts from the sequence's previous one. */
    public boolean isDelta() {
        return isDelta;
    }

    /** The tag of its event, descriptor, snapshot or sample, or 0. */
    public int payloadTag() {
        return payloadTag;
    }

    /** The cursor, moved to the payload's length. */
    public Cursor payload() {
        in.at = payloadAt;
        return in;
    }

    /** Whether it has more than a sequence id, a timestamp and that payload. Few packets do. */
    public boolean hasOtherFields() {
        return hasOtherFields;
    }

    /** The cursor, moved to the first of the fields, which last until {@link #end}. */
    public Cursor fields() {
        in.at = start;
        return in;
    }

    public int end() {
        return in.limit;
    }

    public Message asMessage() {
        return new Message(in.bytes, start, in.limit);
    }

    /** Whether the sequence's interned data and defaults are void from this packet on. */
    public boolean clearsState() {
        return hasOtherFields && (asMessage().number(Packet.SEQUENCE_FLAGS) & Packet.STATE_CLEARED) != 0;
    }

    /** Whether the file has it inside a compressed packet. */
    public boolean wasCompressed() {
        return wasCompressed;
    }

    void takeApart(Cursor packet, boolean inflated) {
        in = packet;
        wasCompressed = inflated;
        start = packet.at;
        payloadTag = 0;
        timed = false;
        hasOtherFields = false;
        long sequenceId = 0;
        while (packet.isBefore(packet.limit)) {
            int tag = packet.tag();
            if (tag == SEQUENCE_ID) {
                sequenceId = packet.varint();
            } else if (tag == TIMESTAMP) {
                timestamp = packet.varint();
                timed = true;
            } else if (tag == EVENT || tag == DESCRIPTOR || tag == SAMPLE || tag == SNAPSHOT || tag == COMPRESSED) {
                payloadTag = tag;
                payloadAt = packet.at;
                packet.at = packet.enter();
            } else {
                hasOtherFields = true;
                packet.skip(tag);
            }
        }
        if (sequenceId != sequence.sequenceId) {
            sequence = sequenceOf(sequenceId);
        }
        SequenceClocks.PrivateClock clock = sequence.get(hasOtherFields || payloadTag == SNAPSHOT ? updateClocks() : 0);
        isDelta = timed && clock != null && clock.incremental && payloadTag != SNAPSHOT;
        time = timed && clock != null && payloadTag != SNAPSHOT ? clock.timeOf(timestamp) : timestamp;
    }

    /** Returns the id of the clock that the packet names, or 0. */
    private long updateClocks() {
        Message packet = asMessage();
        if (clearsState() || packet.has(Packet.DEFAULTS)) {
            sequence.setDefault(packet.message(Packet.DEFAULTS).number(Defaults.CLOCK_ID));
        }
        if (payloadTag == SNAPSHOT) {
            sequence.define(payload().message());
        }
        return packet.number(Packet.CLOCK_ID);
    }

    private SequenceClocks sequenceOf(long id) {
        SequenceClocks known = sequences.get(id);
        return known != null
                ? known
                : sequences.computeIfAbsent(id, unused -> new SequenceClocks(id, sequences.size()));
    }
}
