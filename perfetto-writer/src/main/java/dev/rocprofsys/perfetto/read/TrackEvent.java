package dev.rocprofsys.perfetto.read;

import static dev.rocprofsys.perfetto.packet.Cursor.FIXED64;
import static dev.rocprofsys.perfetto.packet.Cursor.NESTED;

import dev.rocprofsys.perfetto.packet.Cursor;
import dev.rocprofsys.perfetto.packet.Fields.Annotation;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import java.util.ArrayList;
import java.util.List;

/** A begin, an end, an instant or a counter's value. The reader uses one object for all of them. */
public final class TrackEvent {
    public enum Type {
        BEGIN,
        END,
        INSTANT,
        COUNTER,
        UNKNOWN
    }

    /** The value is a {@code Long}, a {@code Double}, a {@code Boolean} or a {@code String}. */
    public record Argument(String key, Object value) {}

    private final List<Argument> arguments;
    private final List<Long> flows;
    private final List<Long> terminatingFlows;
    private Type type = Type.UNKNOWN;
    private long time;
    private long track;
    private int segment;
    private String category = "";
    private String name = "";
    private double value;

    TrackEvent() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    private TrackEvent(List<Argument> arguments, List<Long> flows, List<Long> terminatingFlows) {
        this.arguments = arguments;
        this.flows = flows;
        this.terminatingFlows = terminatingFlows;
    }

    /** One that stays as it is when the reader goes on. */
    public TrackEvent copy() {
        TrackEvent copy = new TrackEvent(copyOf(arguments), copyOf(flows), copyOf(terminatingFlows));
        copy.type = type;
        copy.time = time;
        copy.track = track;
        copy.segment = segment;
        copy.category = category;
        copy.name = name;
        copy.value = value;
        return copy;
    }

    public Type type() {
        return type;
    }

    public long time() {
        return time;
    }

    public long track() {
        return track;
    }

    /** Changes when the writer starts afresh, and so may repeat the begins of open slices. */
    public int segment() {
        return segment;
    }

    public String category() {
        return category;
    }

    public String name() {
        return name;
    }

    /** That of a counter. */
    public double value() {
        return value;
    }

    public List<Argument> arguments() {
        return arguments;
    }

    public List<Long> flows() {
        return flows;
    }

    public List<Long> terminatingFlows() {
        return terminatingFlows;
    }

    /** Returns 0 if there is no such whole number. */
    public long number(String key) {
        for (Argument argument : arguments) {
            if (argument.value instanceof Long number && argument.key.equals(key)) {
                return number;
            }
        }
        return 0;
    }

    /** Whether the argument is true, or a whole number other than 0. */
    public boolean isSet(String key) {
        for (Argument argument : arguments) {
            if (argument.value instanceof Boolean flag && argument.key.equals(key)) {
                return flag;
            }
        }
        return number(key) != 0;
    }

    /** Returns the empty string if there is no such text. */
    public String text(String key) {
        for (Argument argument : arguments) {
            if (argument.value instanceof String text && argument.key.equals(key)) {
                return text;
            }
        }
        return "";
    }

    void decode(Cursor in, SequenceState sequence, long timestamp) {
        type = Type.UNKNOWN;
        time = timestamp;
        track = sequence.defaultTrack;
        segment = sequence.segment;
        category = "";
        name = "";
        value = 0;
        arguments.clear();
        flows.clear();
        terminatingFlows.clear();
        for (int end = in.enter(); in.isBefore(end); ) {
            int tag = in.tag();
            switch (tag) {
                case Event.TYPE << 3 -> type = typeOf((int) in.varint());
                case Event.TRACK_UUID << 3 -> track = in.varint();
                case Event.CATEGORY_IID << 3 -> category = sequence.categories.get(in.varint());
                case Event.NAME_IID << 3 -> name = sequence.names.get(in.varint());
                case Event.CATEGORY << 3 | NESTED -> category = in.text();
                case Event.NAME << 3 | NESTED -> name = in.text();
                case Event.COUNTER_VALUE << 3 -> value = (double) in.varint();
                case Event.DOUBLE_COUNTER_VALUE << 3 | FIXED64 -> value = in.float64();
                case Event.FLOW_ID << 3 | FIXED64 -> flows.add(in.fixed64());
                case Event.TERMINATING_FLOW_ID << 3 | FIXED64 -> terminatingFlows.add(in.fixed64());
                case Event.ANNOTATION << 3 | NESTED -> decodeArgument(in, sequence);
                default -> in.skip(tag);
            }
        }
    }

    private void decodeArgument(Cursor in, SequenceState sequence) {

        String key = "";
        Object content = "";
        for (int end = in.enter(); in.isBefore(end); ) {
            int tag = in.tag();
            switch (tag) {
                case Annotation.NAME_IID << 3 -> key = sequence.keys.get(in.varint());
                case Annotation.NAME << 3 | NESTED -> key = in.text();
                case Annotation.BOOL << 3 -> content = in.varint() != 0;
                case Annotation.INT << 3 -> content = in.varint();
                case Annotation.DOUBLE << 3 | FIXED64 -> content = in.float64();
                case Annotation.STRING << 3 | NESTED -> content = in.text();
                case Annotation.STRING_IID << 3 -> content = sequence.texts.get(in.varint());
                default -> in.skip(tag);
            }
        }

        arguments.add(new Argument(key, content));
    }

    private static <T> List<T> copyOf(List<T> list) {
        return list.isEmpty() ? List.of() : list.size() == 1 ? List.of(list.get(0)) : List.copyOf(list);
    }

    private static Type typeOf(int number) {
        return switch (number) {
            case Event.BEGIN -> Type.BEGIN;
            case Event.END -> Type.END;
            case Event.INSTANT -> Type.INSTANT;
            case Event.COUNTER -> Type.COUNTER;
            default -> Type.UNKNOWN;
        };
    }
}
