package dev.rocprofsys.perfetto.testing;

import static dev.rocprofsys.perfetto.testing.BadTrace.require;
import static dev.rocprofsys.perfetto.testing.Protos.TracePacket.SequenceFlags.SEQ_INCREMENTAL_STATE_CLEARED_VALUE;
import static dev.rocprofsys.perfetto.testing.Protos.TracePacket.SequenceFlags.SEQ_NEEDS_INCREMENTAL_STATE_VALUE;

import dev.rocprofsys.perfetto.testing.Protos.DebugAnnotation;
import dev.rocprofsys.perfetto.testing.Protos.InternedData;
import dev.rocprofsys.perfetto.testing.Protos.InternedString;
import dev.rocprofsys.perfetto.testing.Protos.TracePacket;
import dev.rocprofsys.perfetto.testing.Protos.TracePacketDefaults;
import dev.rocprofsys.perfetto.testing.Protos.TrackEvent;
import dev.rocprofsys.perfetto.testing.Sample.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The defaults and interned strings of one packet sequence, which give its events their meaning. */
final class Sequence {
    private final Table categories = new Table("category");
    private final Table names = new Table("name");
    private final Table argNames = new Table("annotation name");
    private final Table argStrings = new Table("annotation string");
    private final Table functions = new Table("function name");
    private final Map<Long, Frame> frames = new HashMap<>();
    private final Map<Long, List<Frame>> callstacks = new HashMap<>();
    private TracePacketDefaults defaults = TracePacketDefaults.getDefaultInstance();
    private boolean hasState;

    void update(TracePacket packet) {
        if ((packet.getSequenceFlags() & SEQ_INCREMENTAL_STATE_CLEARED_VALUE) != 0) {
            List.of(categories, names, argNames, argStrings, functions).forEach(table -> table.strings.clear());
            frames.clear();
            callstacks.clear();
            defaults = TracePacketDefaults.getDefaultInstance();
            hasState = true;
        }
        boolean needsState = (packet.getSequenceFlags() & SEQ_NEEDS_INCREMENTAL_STATE_VALUE) != 0
                || packet.hasInternedData()
                || packet.hasTracePacketDefaults();
        require(hasState || !needsState, "the sequence's state was never cleared");
        if (packet.hasTracePacketDefaults()) {
            defaults = packet.getTracePacketDefaults();
        }
        InternedData interned = packet.getInternedData();
        categories.define(interned.getEventCategoriesList());
        names.define(interned.getEventNamesList());
        argNames.define(interned.getDebugAnnotationNamesList());
        argStrings.define(interned.getDebugAnnotationStringValuesList());
        functions.define(interned.getFunctionNamesList());
        for (Protos.Frame frame : interned.getFramesList()) {
            Frame resolved = new Frame(functions.get(frame.getFunctionNameId()), frame.getLineNumber());
            require(frames.put(frame.getIid(), resolved) == null, "redefined frame iid %d", frame.getIid());
        }
        for (Protos.Callstack stack : interned.getCallstacksList()) {
            require(frames.keySet().containsAll(stack.getFrameIdsList()), "unknown frame iid in %s", stack);
            List<Frame> resolved =
                    stack.getFrameIdsList().stream().map(frames::get).toList();
            require(callstacks.put(stack.getIid(), resolved) == null, "redefined callstack iid %d", stack.getIid());
        }
    }

    String sampleSource() {
        require(defaults.getStackSampleDefaults().hasSource(), "a sample has no source");
        return defaults.getStackSampleDefaults().getSource();
    }

    List<Frame> callstack(long iid) {
        require(callstacks.containsKey(iid), "unknown callstack iid %d", iid);
        return callstacks.get(iid);
    }

    int clockId(TracePacket packet) {
        return packet.hasTimestampClockId() ? packet.getTimestampClockId() : defaults.getTimestampClockId();
    }

    long trackUuid(TrackEvent event) {
        return event.hasTrackUuid()
                ? event.getTrackUuid()
                : defaults.getTrackEventDefaults().getTrackUuid();
    }

    String name(TrackEvent event) {
        return event.hasNameIid() ? names.get(event.getNameIid()) : event.getName();
    }

    String category(TrackEvent event) {
        List<String> all = new ArrayList<>(event.getCategoriesList());
        event.getCategoryIidsList().forEach(iid -> all.add(categories.get(iid)));
        return all.size() == 1 ? all.get(0) : String.join(",", all);
    }

    Map<String, Object> args(TrackEvent event) {
        if (event.getDebugAnnotationsCount() == 0) {
            return Map.of();
        }
        Map<String, Object> args = new LinkedHashMap<>();
        for (DebugAnnotation arg : event.getDebugAnnotationsList()) {
            String name = arg.hasNameIid() ? argNames.get(arg.getNameIid()) : arg.getName();
            require(!name.isEmpty(), "an annotation has no name");
            args.put(name, value(arg));
        }
        return args;
    }

    private Object value(DebugAnnotation arg) {
        return switch (arg.getValueCase()) {
            case BOOL_VALUE -> arg.getBoolValue();
            case INT_VALUE -> arg.getIntValue();
            case DOUBLE_VALUE -> arg.getDoubleValue();
            case STRING_VALUE -> arg.getStringValue();
            case STRING_VALUE_IID -> argStrings.get(arg.getStringValueIid());
            case VALUE_NOT_SET -> throw new BadTrace("an annotation has no value", null);
        };
    }

    private static final class Table {
        private final Map<Long, String> strings = new HashMap<>();
        private final String kind;

        Table(String kind) {
            this.kind = kind;
        }

        void define(List<InternedString> entries) {
            for (InternedString entry : entries) {
                require(entry.getIid() != 0, "%s iid 0", kind);
                String earlier = strings.put(entry.getIid(), entry.getText());
                require(
                        earlier == null || earlier.equals(entry.getText()),
                        "redefined %s iid %d",
                        kind,
                        entry.getIid());
            }
        }

        String get(long iid) {
            String text = strings.get(iid);
            require(text != null, "unknown %s iid %d", kind, iid);
            return text;
        }
    }
}
