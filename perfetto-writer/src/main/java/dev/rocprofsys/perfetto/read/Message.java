package dev.rocprofsys.perfetto.read;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A message whose fields are looked up by number. Events are too many for that, but all else is rare enough. */
final class Message {
    private record Field(int number, Object value) {}

    private final List<Field> fields = new ArrayList<>();

    Message(ByteString bytes) throws IOException {
        CodedInputStream in = bytes.newCodedInput();
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            int number = WireFormat.getTagFieldNumber(tag);
            switch (WireFormat.getTagWireType(tag)) {
                case WireFormat.WIRETYPE_VARINT -> fields.add(new Field(number, in.readUInt64()));
                case Wire.BYTES -> fields.add(new Field(number, in.readBytes()));
                default -> Wire.skip(in, tag);
            }
        }
    }

    boolean has(int field) {
        return !all(field, Object.class).isEmpty();
    }

    long number(int field) {
        return last(numbers(field), 0L);
    }

    List<Long> numbers(int field) {
        return all(field, Long.class);
    }

    String text(int field) {
        return bytes(field).toStringUtf8();
    }

    /** An absent message reads as an empty one. */
    Message message(int field) throws IOException {
        return new Message(bytes(field));
    }

    List<Message> messages(int field) throws IOException {
        List<Message> messages = new ArrayList<>();
        for (ByteString bytes : all(field, ByteString.class)) {
            messages.add(new Message(bytes));
        }
        return messages;
    }

    private ByteString bytes(int field) {
        return last(all(field, ByteString.class), ByteString.EMPTY);
    }

    private <T> List<T> all(int number, Class<T> type) {
        List<T> values = new ArrayList<>();
        for (Field field : fields) {
            if (field.number == number && type.isInstance(field.value)) {
                values.add(type.cast(field.value));
            }
        }
        return values;
    }

    private static <T> T last(List<T> values, T otherwise) {
        return values.isEmpty() ? otherwise : values.get(values.size() - 1);
    }
}
