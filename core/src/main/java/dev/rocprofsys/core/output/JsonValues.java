package dev.rocprofsys.core.output;

import com.google.gson.stream.JsonWriter;
import dev.rocprofsys.core.secrets.UrlSecrets;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collection;
import java.util.Map;

/**
 * Writes maps, collections, numbers and booleans as JSON, and anything else as its text. Gson's own mapping would
 * initialise some 500 classes in the program's JVM, and define a proxy class that shifts the names of the program's.
 */
final class JsonValues {
    private JsonValues() {}

    static String toJson(Object value) throws IOException {
        StringWriter text = new StringWriter();
        write(new JsonWriter(text), value);
        return text.toString();
    }

    static void write(JsonWriter json, Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.beginObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(json.name(UrlSecrets.mask(entry.getKey().toString())), entry.getValue());
            }
            json.endObject();
        } else if (value instanceof Collection<?> items) {
            json.beginArray();
            for (Object item : items) {
                write(json, item);
            }
            json.endArray();
        } else if (value instanceof Boolean flag) {
            json.value(flag);
        } else if (value instanceof Number number) {
            json.value(number);
        } else {
            json.value(UrlSecrets.mask(value.toString()));
        }
    }
}
