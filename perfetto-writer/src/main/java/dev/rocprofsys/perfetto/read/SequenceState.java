package dev.rocprofsys.perfetto.read;

import dev.rocprofsys.perfetto.Fields.Clock;
import dev.rocprofsys.perfetto.Fields.Defaults;
import dev.rocprofsys.perfetto.Fields.Event;
import dev.rocprofsys.perfetto.Fields.Interned;
import dev.rocprofsys.perfetto.Fields.Sample;
import dev.rocprofsys.perfetto.Fields.Snapshot;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What earlier packets of a sequence have set for later ones: interned data, defaults and private clocks. */
final class SequenceState {
    private static final String UNKNOWN = "(unknown)";
    private static final Frame UNKNOWN_FRAME = new Frame(UNKNOWN, 0);
    private static final int[] TEXT_TABLES = {
        Interned.CATEGORIES,
        Interned.EVENT_NAMES,
        Interned.ANNOTATION_NAMES,
        Interned.FUNCTION_NAMES,
        Interned.ANNOTATION_STRINGS
    };

    private static final class PrivateClock {
        long unit;
        boolean incremental;
        long reading;

        /** What makes a reading, in nanoseconds, one of the system's clock. */
        long offset;
    }

    int segment;
    long process;
    long defaultTrack;
    long defaultClock;
    String sampleSource = "";

    /** By the number of their field. */
    private final List<Map<Long, String>> texts = new ArrayList<>();

    private final Map<Long, Frame> frames = new HashMap<>();
    private final Map<Long, List<Frame>> stacks = new HashMap<>();
    private final Map<Long, PrivateClock> clocks = new HashMap<>();

    void clear() {
        segment++;
        defaultTrack = 0;
        defaultClock = 0;
        sampleSource = "";
        texts.clear();
        frames.clear();
        stacks.clear();
    }

    void setDefaults(Message defaults) throws IOException {
        defaultClock = defaults.number(Defaults.CLOCK_ID);
        defaultTrack = defaults.message(Defaults.TRACK_EVENT).number(Event.TRACK_UUID);
        sampleSource = defaults.message(Defaults.STACK_SAMPLE).text(Sample.SOURCE);
    }

    void intern(Message data) throws IOException {
        for (int table : TEXT_TABLES) {
            for (Message entry : data.messages(table)) {
                while (texts.size() <= table) {
                    texts.add(new HashMap<>());
                }
                texts.get(table).putIfAbsent(entry.number(Interned.IID), entry.text(Interned.TEXT));
            }
        }
        for (Message frame : data.messages(Interned.FRAMES)) {
            String function = text(Interned.FUNCTION_NAMES, frame.number(Interned.FUNCTION_NAME_IID));
            frames.putIfAbsent(frame.number(Interned.IID), new Frame(function, (int) frame.number(Interned.LINE)));
        }
        for (Message callstack : data.messages(Interned.CALLSTACKS)) {
            List<Frame> stack = new ArrayList<>();
            for (long frame : callstack.numbers(Interned.FRAME_IID)) {
                stack.add(frames.getOrDefault(frame, UNKNOWN_FRAME));
            }
            stacks.putIfAbsent(callstack.number(Interned.IID), List.copyOf(stack));
        }
    }

    String text(int table, long iid) {
        return table < texts.size() ? texts.get(table).getOrDefault(iid, UNKNOWN) : UNKNOWN;
    }

    List<Frame> stack(long iid) {
        return stacks.getOrDefault(iid, List.of(UNKNOWN_FRAME));
    }

    /** Ties the snapshot's private clocks to its monotonic one, or else to the time since boot. */
    void setClocks(Message snapshot) throws IOException {
        List<Message> all = snapshot.messages(Snapshot.CLOCKS);
        long system = 0;
        for (Message clock : all) {
            long id = clock.number(Clock.ID);
            if (id == Clock.MONOTONIC || (id == Clock.BOOTTIME && system == 0)) {
                system = clock.number(Clock.TIMESTAMP);
            }
        }
        for (Message entry : all) {
            if (entry.number(Clock.ID) >= Clock.OF_SEQUENCE) {
                PrivateClock clock = new PrivateClock();
                clock.unit = Math.max(1, entry.number(Clock.UNIT_MULTIPLIER));
                clock.incremental = entry.number(Clock.IS_INCREMENTAL) != 0;
                clock.reading = entry.number(Clock.TIMESTAMP);
                clock.offset = system == 0 ? 0 : system - clock.reading * clock.unit;
                clocks.put(entry.number(Clock.ID), clock);
            }
        }
    }

    /** Takes a packet's timestamp, which advances an incremental clock. A clock id of 0 means the default. */
    long timeOf(long timestamp, long clockId) {
        PrivateClock clock = clocks.get(clockId != 0 ? clockId : defaultClock);
        if (clock == null) {
            return timestamp;
        }
        clock.reading = clock.incremental ? clock.reading + timestamp : timestamp;
        return clock.reading * clock.unit + clock.offset;
    }
}
