package dev.rocprofsys.analysis.output;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes records as objects, with {@code wallNs} as {@code wall_ns}. What is null is left out. */
public final class Json {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private final JsonWriter json;
    private final int maxRows;
    private final int maxText;

    private Json(JsonWriter json, int maxRows, int maxText) {
        this.json = json;
        this.maxRows = maxRows;
        this.maxText = maxText;
    }

    /** Nothing but ASCII, so that it survives any terminal's encoding. */
    public static String of(Record value) {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text);
        json.setIndent("  ");
        new Json(json, Integer.MAX_VALUE, Integer.MAX_VALUE).writeWhole(value);
        StringBuilder ascii = new StringBuilder();
        text.toString()
                .chars()
                .forEach(c -> ascii.append(c < 0x7F ? Character.toString(c) : String.format("\\u%04x", c)));
        return ascii.toString();
    }

    /** Safe inside a script element. Lists and texts are cut. */
    static String forPage(Record value, int maxRows, int maxText) {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text);
        json.setHtmlSafe(true);
        new Json(json, maxRows, maxText).writeWhole(value);
        return text.toString();
    }

    private void writeWhole(Record value) {
        try {
            write(value);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void write(Object value) throws IOException, ReflectiveOperationException {
        if (value instanceof Record fields) {
            json.beginObject();
            for (RecordComponent component : COMPONENTS.get(fields.getClass())) {
                Object content = component.getAccessor().invoke(fields);
                if (content != null) {
                    json.name(CAPITAL.matcher(component.getName())
                            .replaceAll("_$0")
                            .toLowerCase(Locale.ROOT));
                    write(content);
                }
            }
            json.endObject();
        } else if (value instanceof List<?> rows) {
            writeAll(rows.subList(0, Math.min(rows.size(), maxRows)));
        } else if (value instanceof Whole<?> whole) {
            writeAll(whole.items);
        } else if (value instanceof Double number && !Double.isFinite(number)) {
            json.nullValue();
        } else if (value instanceof Number number) {
            json.value(number);
        } else if (value instanceof Boolean flag) {
            json.value(flag);
        } else if (value instanceof Enum<?> choice) {
            json.value(choice.name().toLowerCase(Locale.ROOT));
        } else {
            String text = value.toString();
            json.value(text.length() > maxText ? text.substring(0, maxText) + "..." : text);
        }
    }

    private void writeAll(List<?> items) throws IOException, ReflectiveOperationException {
        json.beginArray();
        for (Object item : items) {
            write(item);
        }
        json.endArray();
    }

    /** A list that makes no sense if it is cut. */
    public static final class Whole<T> {
        private final List<T> items;

        Whole(List<T> items) {
            this.items = items;
        }
    }
}
