package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.StackSample.Frame;
import dev.rocprofsys.core.event.StackSample.Kind;
import dev.rocprofsys.perfetto.packet.Fields.Clock;
import dev.rocprofsys.perfetto.packet.Fields.Defaults;
import dev.rocprofsys.perfetto.packet.Fields.Interned;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.Fields.Sample;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one kind of sample. Perfetto takes the kind from a sequence's defaults, so each has a sequence of its own. */
final class SampleSequence {
    private static final int FIRST_SEQUENCE_ID = 1 << 14;
    private static final int ENTRY_BYTES = 112;

    private static final class FrameIids {
        private final int[] iids;

        FrameIids(int[] iids) {
            this.iids = iids;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof FrameIids stack && Arrays.equals(iids, stack.iids);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(iids);
        }
    }

    private final ProtoWriter out;
    private final Sequence events;
    private final Kind kind;
    private final long pid;
    private final long id;
    private final long maxTableBytes;
    private final Map<String, Integer> functions = new HashMap<>();
    private final Map<Frame, Integer> frames = new HashMap<>();
    private final Map<FrameIids, Integer> stacks = new HashMap<>();
    private long tableBytes;
    private int segment;

    /** It starts afresh whenever {@code events} does, and whenever its tables outgrow {@code maxTableBytes}. */
    SampleSequence(ProtoWriter out, Sequence events, Kind kind, long pid, long maxTableBytes) {
        this.out = out;
        this.events = events;
        this.kind = kind;
        this.pid = pid;
        this.id = FIRST_SEQUENCE_ID
                + pid % 8000 * Kind.values().length
                + List.of(Kind.values()).indexOf(kind);
        this.maxTableBytes = maxTableBytes;
    }

    void write(StackSample sample) throws IOException {
        if (segment != events.segment() || tableBytes > maxTableBytes) {
            startAfresh();
        }
        int packet = events.openPacket(id);
        out.varint(Packet.TIMESTAMP, sample.time());
        int interned = out.open(Packet.INTERNED_DATA);
        int stack = intern(sample.stack());
        out.close(interned);
        int body = out.open(Packet.STACK_SAMPLE);
        int thread = out.open(Sample.TASK_CONTEXT);
        out.varint(Sample.PID, pid);
        out.varint(Sample.TID, sample.tid());
        out.close(thread);
        out.varint(Sample.CALLSTACK_IID, stack);
        out.varint(Sample.WEIGHT, sample.weight());
        out.close(body);
        events.closePacket(packet);
    }

    @OutOfLine
    private void startAfresh() throws IOException {
        int packet = events.openPacket(id);
        functions.clear();
        frames.clear();
        stacks.clear();
        tableBytes = 0;
        segment = events.segment();
        out.varint(Packet.SEQUENCE_FLAGS, Packet.STATE_CLEARED);
        int defaults = out.open(Packet.DEFAULTS);
        out.varint(Defaults.CLOCK_ID, Clock.MONOTONIC);
        int samples = out.open(Defaults.STACK_SAMPLE);
        out.text(Sample.SOURCE, "java." + kind.name().toLowerCase(Locale.ROOT));
        int weight = out.open(Sample.WEIGHT_DESCRIPTOR);
        out.text(Sample.WEIGHT_NAME, kind == Kind.ALLOC ? "size" : "time");
        out.varint(Sample.WEIGHT_UNIT, kind == Kind.ALLOC ? Sample.BYTES : Sample.NANOSECONDS);
        out.close(weight);
        out.close(samples);
        out.close(defaults);
        events.closePacket(packet);
    }

    @OutOfLine
    private int intern(List<Frame> stack) throws IOException {
        int[] frameIids = new int[stack.size()];
        for (int i = 0; i < frameIids.length; i++) {
            frameIids[i] = intern(stack.get(i));
        }
        FrameIids key = new FrameIids(frameIids);
        Integer iid = stacks.get(key);
        if (iid == null) {
            iid = add(stacks, key, Integer.BYTES * frameIids.length);
            int entry = openEntry(Interned.CALLSTACKS, iid);
            for (int frame : frameIids) {
                out.varint(Interned.FRAME_IID, frame);
            }
            out.close(entry);
        }
        return iid;
    }

    private int intern(Frame frame) throws IOException {
        Integer iid = frames.get(frame);
        return iid != null ? iid : define(frame);
    }

    @OutOfLine
    private int define(Frame frame) throws IOException {
        int function = intern(frame.name().text());
        int iid = add(frames, frame, 0);
        int entry = openEntry(Interned.FRAMES, iid);
        out.varint(Interned.FUNCTION_NAME_IID, function);
        if (frame.line() > 0) {
            out.varint(Interned.LINE, frame.line());
        }
        out.close(entry);
        return iid;
    }

    private int intern(String function) throws IOException {
        Integer iid = functions.get(function);
        if (iid == null) {
            iid = add(functions, function, function.length());
            int entry = openEntry(Interned.FUNCTION_NAMES, iid);
            out.text(Interned.TEXT, function);
            out.close(entry);
        }
        return iid;
    }

    private <K> int add(Map<K, Integer> table, K key, int keyBytes) {
        tableBytes += ENTRY_BYTES + keyBytes;
        table.put(key, table.size() + 1);
        return table.size();
    }

    private int openEntry(int table, int iid) throws IOException {
        int entry = out.open(table);
        out.varint(Interned.IID, iid);
        return entry;
    }
}
