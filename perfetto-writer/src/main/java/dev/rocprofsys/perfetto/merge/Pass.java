package dev.rocprofsys.perfetto.merge;

import static dev.rocprofsys.perfetto.merge.Cursor.NESTED;
import static dev.rocprofsys.perfetto.merge.Cursor.VARINT;

import dev.rocprofsys.perfetto.Fields;
import dev.rocprofsys.perfetto.Fields.Clock;
import dev.rocprofsys.perfetto.Fields.Defaults;
import dev.rocprofsys.perfetto.Fields.Packet;
import dev.rocprofsys.perfetto.Fields.Snapshot;
import dev.rocprofsys.perfetto.read.TraceBytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.zip.ZipException;

/** One reading of a trace. It takes each packet apart, compressed ones too, and follows each sequence's delta clock. */
abstract class Pass {
    static final int PACKET = Fields.TRACE_PACKET << 3 | NESTED;
    static final int SEQUENCE_ID = Packet.SEQUENCE_ID << 3 | VARINT;
    static final int TIMESTAMP = Packet.TIMESTAMP << 3 | VARINT;
    static final int EVENT = Packet.TRACK_EVENT << 3 | NESTED;
    static final int DESCRIPTOR = Packet.TRACK_DESCRIPTOR << 3 | NESTED;
    static final int SNAPSHOT = Packet.CLOCK_SNAPSHOT << 3 | NESTED;
    static final int SAMPLE = Packet.STACK_SAMPLE << 3 | NESTED;
    static final int DEFAULTS = Packet.DEFAULTS << 3 | NESTED;
    static final int SNAPSHOT_CLOCK = Snapshot.CLOCKS << 3 | NESTED;

    private static final int COMPRESSED = Packet.COMPRESSED_PACKETS << 3 | NESTED;
    private static final int CLOCK_ID = Packet.CLOCK_ID << 3 | VARINT;

    /** What a reader remembers from one packet of a sequence to the next. */
    static final class Sequence {
        final long id;
        long defaultClock;
        long deltaClock = -1;
        long now;

        // The same sequence in the merged trace.
        long mergedId;
        long mergedNow;

        Sequence(long id) {
            this.id = id;
        }
    }

    // The packet that is being visited.
    Sequence sequence = new Sequence(0);
    boolean timed;
    boolean onDeltaClock;
    long time;
    int start;
    int end;

    /** The tag of its event, descriptor, snapshot or sample, or 0. */
    int payload;

    /** Whether it has more than a sequence id, a timestamp and that payload. */
    boolean hasOtherFields;

    private final Map<Long, Sequence> sequences = new HashMap<>(Map.of(0L, sequence));
    private int payloadAt;
    private boolean stopped;

    /** Takes a packet. The cursor is at its payload, for {@link Cursor#enter}, and may be left anywhere. */
    abstract void visit(Cursor in) throws IOException;

    /** Follows each run of packets, and tells whether the file had it compressed. */
    void endOfRun(boolean compressed) throws IOException {}

    final void stop() {
        stopped = true;
    }

    /** Visits the whole packets among the file's first {@code length} bytes, and tells whether that was all of them. */
    final boolean read(Path file, long length, LongConsumer progress) throws IOException {
        try (TraceBytes bytes = new TraceBytes(file, length);
                InputStream in = bytes.open()) {
            PacketBlocks blocks = new PacketBlocks(in);
            for (long told = 0; !stopped && blocks.next(); told = bytes.position()) {
                walk(new Cursor(blocks.bytes(), blocks.size()), bytes, false);
                progress.accept(bytes.position() - told);
            }
            return !stopped && blocks.endedWhole();
        } catch (ZipException | EOFException damagedHeader) {
            return false;
        }
    }

    private int walk(Cursor in, TraceBytes source, boolean inflated) throws IOException {
        int whole = 0;
        try {
            for (; whole < in.size && !stopped; in.at = whole) {
                takeApart(in);
                int next = end;
                if (payload != COMPRESSED) {
                    visit(in);
                } else if (inflated || !walkCompressed(in, source)) {
                    throw new Cursor.Damage();
                }
                whole = next;
            }
        } catch (Cursor.Damage damage) {
            stop();
        }
        endOfRun(inflated);
        return whole;
    }

    private boolean walkCompressed(Cursor in, TraceBytes source) throws IOException {
        int length = in.enter() - in.at;
        byte[] packets;
        try (InputStream inflating = source.inflate(in.bytes, in.at, length)) {
            packets = inflating.readNBytes(PacketBlocks.MAX_PACKET_BYTES + 1);
        } catch (ZipException | EOFException notDeflated) {
            return false;
        }
        endOfRun(false);
        return packets.length <= PacketBlocks.MAX_PACKET_BYTES
                && walk(new Cursor(packets, packets.length), source, true) == packets.length;
    }

    private void takeApart(Cursor in) {
        if (in.tag() != PACKET) {
            throw new Cursor.Damage();
        }
        end = in.enter();
        start = in.at;
        payload = 0;
        timed = false;
        hasOtherFields = false;
        long sequenceId = 0;
        while (in.isBefore(end)) {
            int tag = in.tag();
            if (tag == SEQUENCE_ID) {
                sequenceId = in.varint();
            } else if (tag == TIMESTAMP) {
                time = in.varint();
                timed = true;
            } else if (isPayload(tag)) {
                payload = tag;
                payloadAt = in.at;
                in.at = in.enter();
            } else {
                hasOtherFields = true;
                in.skip(tag);
            }
        }
        if (sequenceId != sequence.id) {
            sequence = sequences.computeIfAbsent(sequenceId, Sequence::new);
        }
        long clock = hasOtherFields ? readClockId(in) : sequence.defaultClock;
        onDeltaClock = timed && clock == sequence.deltaClock && payload != SNAPSHOT;
        if (onDeltaClock) {
            sequence.now += time;
            time = sequence.now;
        } else if (payload == SNAPSHOT) {
            setDeltaClock(in);
        }
        in.at = payloadAt;
    }

    static boolean isPayload(int tag) {
        return tag == EVENT || tag == DESCRIPTOR || tag == SAMPLE || tag == SNAPSHOT || tag == COMPRESSED;
    }

    private long readClockId(Cursor in) {
        in.at = start;
        if (in.find(DEFAULTS, end)) {
            sequence.defaultClock = in.peek(Defaults.CLOCK_ID, in.enter());
        }
        in.at = start;
        return in.find(CLOCK_ID, end) ? in.varint() : sequence.defaultClock;
    }

    private void setDeltaClock(Cursor in) {
        in.at = payloadAt;
        for (int snapshotEnd = in.enter(); in.find(SNAPSHOT_CLOCK, snapshotEnd); ) {
            int clockEnd = in.enter();
            if (in.peek(Clock.IS_INCREMENTAL, clockEnd) != 0) {
                sequence.deltaClock = in.peek(Clock.ID, clockEnd);
                sequence.now = in.peek(Clock.TIMESTAMP, clockEnd);
            }
            in.at = clockEnd;
        }
    }
}
