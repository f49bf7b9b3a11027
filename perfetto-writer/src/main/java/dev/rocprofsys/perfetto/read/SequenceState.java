package dev.rocprofsys.perfetto.read;

import dev.rocprofsys.perfetto.packet.Fields.Defaults;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Interned;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import dev.rocprofsys.perfetto.packet.Fields.Sample;
import dev.rocprofsys.perfetto.packet.Message;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.List;

/** What the packets of a sequence have set for later ones, since it last cleared its state. */
final class SequenceState {
    private static final String UNKNOWN = "(unknown)";
    private static final Frame UNKNOWN_FRAME = new Frame(UNKNOWN, 0);

    final InternedValues<String> categories = new InternedValues<>(UNKNOWN);
    final InternedValues<String> names = new InternedValues<>(UNKNOWN);
    final InternedValues<String> keys = new InternedValues<>(UNKNOWN);
    final InternedValues<String> texts = new InternedValues<>(UNKNOWN);
    final InternedValues<List<Frame>> stacks = new InternedValues<>(List.of(UNKNOWN_FRAME));
    private final InternedValues<String> functions = new InternedValues<>(UNKNOWN);
    private final InternedValues<Frame> frames = new InternedValues<>(UNKNOWN_FRAME);

    /** How often the sequence has cleared its state. */
    int segment;
    /** The uuid of the process that the sequence described last. */
    long process;

    long defaultTrack;
    String sampleSource = "";

    SequenceState cleared() {
        SequenceState next = new SequenceState();
        next.segment = segment + 1;
        next.process = process;
        return next;
    }

    void update(Message packet) {
        if (packet.has(Packet.DEFAULTS)) {
            Message defaults = packet.message(Packet.DEFAULTS);
            defaultTrack = defaults.message(Defaults.TRACK_EVENT).number(Event.TRACK_UUID);
            sampleSource = defaults.message(Defaults.STACK_SAMPLE).text(Sample.SOURCE);
        }
        packet.messages(Packet.INTERNED_DATA).forEach(this::intern);
    }

    private void intern(Message data) {
        intern(data.messages(Interned.CATEGORIES), categories);
        intern(data.messages(Interned.EVENT_NAMES), names);
        intern(data.messages(Interned.ANNOTATION_NAMES), keys);
        intern(data.messages(Interned.ANNOTATION_STRINGS), texts);
        intern(data.messages(Interned.FUNCTION_NAMES), functions);
        for (Message frame : data.messages(Interned.FRAMES)) {
            String function = functions.get(frame.number(Interned.FUNCTION_NAME_IID));
            frames.define(frame.number(Interned.IID), new Frame(function, (int) frame.number(Interned.LINE)));
        }
        for (Message stack : data.messages(Interned.CALLSTACKS)) {
            stacks.define(
                    stack.number(Interned.IID),
                    stack.numbers(Interned.FRAME_IID).stream().map(frames::get).toList());
        }
    }

    private static void intern(List<Message> entries, InternedValues<String> table) {
        for (Message entry : entries) {
            table.define(entry.number(Interned.IID), entry.text(Interned.TEXT));
        }
    }
}
