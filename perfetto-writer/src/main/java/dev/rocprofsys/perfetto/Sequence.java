package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.perfetto.packet.Fields;
import dev.rocprofsys.perfetto.packet.Fields.Attribute;
import dev.rocprofsys.perfetto.packet.Fields.Clock;
import dev.rocprofsys.perfetto.packet.Fields.Defaults;
import dev.rocprofsys.perfetto.packet.Fields.Descriptor;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.Fields.Snapshot;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Writes packets, and holds the state that makes them small: interned text, a delta clock and a default track. All
 * tracks share one sequence, so that a million short threads do not each repeat the names.
 */
final class Sequence {
    /** A change of default track costs the reader a copy of the interned text, so only a long run of events earns one. */
    private static final int RUN_FOR_DEFAULT = 64;

    private static final int NO_PACKET = -1;
    private static final Name NO_NAME = Name.uninterned("");

    private final ProtoWriter out;
    private final EventEncoder encoder;
    private final Program program;
    private final long id;
    private int segment;
    private long lastTime;
    private long defaultTrack;
    private long lastTrack;
    private int run;
    private int unfinishedPacket = NO_PACKET;

    Sequence(ProtoWriter out, Program program, boolean annotate) {
        this.out = out;
        this.encoder = new EventEncoder(out, annotate);
        this.program = program;
        // Two bytes in each packet, and distinct among neighbouring processes, whose traces people join with cat.
        this.id = 2 + 2 * (program.pid() % 8000);
    }

    /** Changes whenever descriptors have to be written again. */
    int segment() {
        return segment;
    }

    /** Says how our clock relates to the system's. Once in each file. */
    void writeClocks() {
        Instant wall = Instant.now();
        long now = System.nanoTime();
        int packet = openPacket(id + 1);
        int snapshot = out.open(Packet.CLOCK_SNAPSHOT);
        writeClock(Clock.MONOTONIC, now, false);
        // Perfetto wants BOOTTIME, which Java cannot read. The fourth clock keeps this set apart from other files'.
        writeClock(Clock.BOOTTIME, now, false);
        writeClock(Clock.REALTIME, wall.getEpochSecond() * 1_000_000_000 + wall.getNano(), false);
        writeClock(Clock.OF_SEQUENCE, now, false);
        out.varint(Snapshot.PRIMARY_CLOCK, Clock.MONOTONIC);
        out.close(snapshot);
        closePacket(packet);
    }

    /** Makes what follows independent of what came before. */
    void startSegment() {
        segment++;
        encoder.forgetInternedText();
        lastTime = System.nanoTime();
        int packet = openPacket(id);
        out.varint(Packet.SEQUENCE_FLAGS, Packet.STATE_CLEARED);
        writeDefaults(0);
        int snapshot = out.open(Packet.CLOCK_SNAPSHOT);
        writeClock(Clock.MONOTONIC, lastTime, false);
        writeClock(Clock.OF_SEQUENCE, lastTime, true);
        out.close(snapshot);
        closePacket(packet);
    }

    /** Drops a packet that a full heap cut short, along with the state that it may have changed. */
    void recover() {
        if (unfinishedPacket != NO_PACKET) {
            out.truncate(unfinishedPacket);
            startSegment();
        }
    }

    void describeProcess(long uuid) {
        int packet = openPacket(id);
        int descriptor = openDescriptor(uuid);
        int process = out.open(Descriptor.PROCESS);
        out.varint(Descriptor.PID, program.pid());
        out.text(Descriptor.PROCESS_NAME, program.processName());
        out.close(process);
        out.close(descriptor);
        closePacket(packet);
    }

    void describeFact(String key, String json) {
        int packet = openPacket(id);
        int attributes = out.open(Packet.ATTRIBUTES);
        int entry = out.open(Attribute.ENTRY);
        out.text(Attribute.KEY, Attribute.PREFIX + key);
        // Unlike a name, JSON must not be shortened.
        byte[] bytes = json.getBytes(StandardCharsets.UTF_8);
        int value = out.open(Attribute.TEXT);
        out.raw(bytes, 0, bytes.length);
        out.close(value);
        out.close(entry);
        out.close(attributes);
        closePacket(packet);
    }

    /** Writes an instant about the recording itself. Reports rest on its arguments, so no setting removes them. */
    void notice(long track, long time, Name category, Name name, Details details) {
        int packet = openTimedPacket(track, time);
        int event = openEvent(Event.INSTANT, track);
        EventEncoder annotating = new EventEncoder(out, true);
        annotating.write(category, name);
        annotating.write(details);
        closeEvent(packet, event, null);
    }

    /** Has Perfetto list threads by their ranks. The uuid 0 stands for the whole trace. */
    void orderThreads() {
        int packet = openPacket(id);
        int descriptor = openDescriptor(0);
        out.varint(Descriptor.THREAD_ORDERING, Descriptor.EXPLICIT_ORDER);
        out.close(descriptor);
        closePacket(packet);
    }

    @OutOfLine
    void describe(Track track, long uuid, long parentUuid, int rank) {
        int packet = openPacket(id);
        int descriptor = openDescriptor(uuid);
        if (track.isThread()) {
            int thread = out.open(Descriptor.THREAD);
            out.varint(Descriptor.PID, program.pid());
            out.varint(Descriptor.TID, track.tid());
            out.text(Descriptor.THREAD_NAME, track.name());
            out.close(thread);
            if (rank != 0) {
                out.varint(Descriptor.ORDER_RANK, rank);
            }
        } else {
            out.varint(Descriptor.PARENT_UUID, parentUuid);
            out.text(Descriptor.NAME, track.name());
        }
        out.close(descriptor);
        closePacket(packet);
    }

    void describeCounter(long uuid, long processUuid, Name name, Name unit) {
        int packet = openPacket(id);
        int descriptor = openDescriptor(uuid);
        out.varint(Descriptor.PARENT_UUID, processUuid);
        out.text(Descriptor.NAME, name.text());
        int counter = out.open(Descriptor.COUNTER);
        if (!unit.text().isEmpty()) {
            out.text(Descriptor.UNIT_NAME, unit.text());
        }
        out.close(counter);
        out.close(descriptor);
        closePacket(packet);
    }

    /** Writes a begin or an instant. */
    void named(int type, long track, long time, Name category, Name name, @Nullable Details details) {
        if (track == defaultTrack
                && encoder.knows(category, name)
                && (details == null || encoder.isOneKnownText(details))) {
            writePlain(
                    time,
                    type,
                    category.id(),
                    name.id(),
                    details == null ? null : details.arguments().get(0));
        } else {
            writeAny(type, track, time, category, name, details);
        }
    }

    void end(long track, long time, @Nullable Details details) {
        if (details == null && track == defaultTrack) {
            writePlain(time, Event.END, 0, 0, null);
        } else {
            writeAny(Event.END, track, time, NO_NAME, NO_NAME, details);
        }
    }

    /** Writes both ends or, after {@link #recover}, neither. */
    void slice(long track, long begin, long end, Name category, Name name, @Nullable Details details) {
        int start = out.size();
        try {
            named(Event.BEGIN, track, begin, category, name, details);
            end(track, end, null);
        } catch (OutOfMemoryError e) {
            unfinishedPacket = start;
            throw e;
        }
    }

    private void writePlain(long time, int type, int category, int name, Details.@Nullable Argument text) {
        PlainPackets.write(out, id, time - lastTime, type, category, name, text);
        lastTime = time;
    }

    void counter(long track, long time, double value) {
        int packet = openTimedPacket(track, time);
        int event = openEvent(Event.COUNTER, track);
        out.float64(Event.DOUBLE_COUNTER_VALUE, value);
        closeEvent(packet, event, null);
    }

    private int openTimedPacket(long track, long time) {
        if (track != defaultTrack) {
            considerAsDefault(track);
        }
        int packet = openPacket(id);
        out.varint(Packet.TIMESTAMP, time - lastTime);
        lastTime = time;
        return packet;
    }

    private void considerAsDefault(long track) {
        run = track == lastTrack ? run + 1 : 1;
        lastTrack = track;
        if (run >= RUN_FOR_DEFAULT) {
            int packet = openPacket(id);
            writeDefaults(track);
            closePacket(packet);
        }
    }

    private int openEvent(int type, long track) {
        int event = out.open(Packet.TRACK_EVENT);
        out.varint(Event.TYPE, type);
        if (track != defaultTrack) {
            out.varint(Event.TRACK_UUID, track);
        }
        return event;
    }

    private void closeEvent(int packet, int event, @Nullable Details details) {
        if (details != null) {
            encoder.write(details);
        }
        out.close(event);
        closePacket(packet);
    }

    private int openDescriptor(long uuid) {
        int descriptor = out.open(Packet.TRACK_DESCRIPTOR);
        out.varint(Descriptor.UUID, uuid);
        return descriptor;
    }

    private void writeDefaults(long track) {
        defaultTrack = track;
        int defaults = out.open(Packet.DEFAULTS);
        out.varint(Defaults.CLOCK_ID, Clock.OF_SEQUENCE);
        if (track != 0) {
            int event = out.open(Defaults.TRACK_EVENT);
            out.varint(Event.TRACK_UUID, track);
            out.close(event);
        }
        out.close(defaults);
    }

    private void writeClock(int clock, long time, boolean incremental) {
        int entry = out.open(Snapshot.CLOCKS);
        out.varint(Clock.ID, clock);
        out.varint(Clock.TIMESTAMP, time);
        if (incremental) {
            out.varint(Clock.IS_INCREMENTAL, 1);
        }
        out.close(entry);
    }

    /** Other sequences open theirs here too, so that {@link #recover} covers them. */
    int openPacket(long sequence) {
        unfinishedPacket = out.size();
        int packet = out.open(Fields.TRACE_PACKET);
        out.varint(Packet.SEQUENCE_ID, sequence);
        return packet;
    }

    void closePacket(int packet) {
        out.close(packet);
        unfinishedPacket = NO_PACKET;
    }

    @OutOfLine
    private void writeAny(int type, long track, long time, Name category, Name name, @Nullable Details details) {
        int packet = openTimedPacket(track, time);
        if (encoder.needsInterning(category, name, details)) {
            encoder.intern(category, name, details);
        }
        int event = openEvent(type, track);
        if (type != Event.END) {
            encoder.write(category, name);
        }
        closeEvent(packet, event, details);
    }
}
