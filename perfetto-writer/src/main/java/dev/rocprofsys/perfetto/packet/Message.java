package dev.rocprofsys.perfetto.packet;

import static dev.rocprofsys.perfetto.packet.Cursor.NESTED;
import static dev.rocprofsys.perfetto.packet.Cursor.VARINT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A view of a message whose fields are looked up by number. It holds until the next packet is read. Events are too many
 * for this, but all else is rare enough. An absent field reads as 0 or as empty.
 */
public final class Message {
    private final byte[] bytes;
    private final int start;
    private final int end;

    Message(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    /** Whether it has that nested message or text. */
    public boolean has(int field) {
        return cursor().find(field << 3 | NESTED, end);
    }

    public long number(int field) {
        return cursor().peek(field, end);
    }

    public List<Long> numbers(int field) {
        return all(field << 3 | VARINT, Cursor::varint);
    }

    public String text(int field) {
        Cursor in = cursor();
        return in.find(field << 3 | NESTED, end) ? in.text() : "";
    }

    public Message message(int field) {
        Cursor in = cursor();
        return in.find(field << 3 | NESTED, end) ? in.message() : new Message(bytes, 0, 0);
    }

    public List<Message> messages(int field) {
        return all(field << 3 | NESTED, Cursor::message);
    }

    private <T> List<T> all(int tag, Function<Cursor, T> reading) {
        List<T> values = new ArrayList<>();
        for (Cursor in = cursor(); in.find(tag, end); ) {
            values.add(reading.apply(in));
        }
        return values;
    }

    private Cursor cursor() {
        return new Cursor(bytes, start, end);
    }
}
