package dev.rocprofsys.core.config;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JSON form of a config file. A run's metadata file is one too. */
final class JsonConfig {
    private static final String METADATA = "metadata";
    private static final Set<String> WRAPPERS =
            Set.of("rocprofiler-systems", "rocprof-sys", "omnitrace", METADATA, "settings");
    private static final Set<String> NOT_SETTINGS = Set.of("command_line", "environment", "cereal_class_version");

    /** Gson tells its position only in words. */
    private static final Pattern POSITION = Pattern.compile(" at line (\\d+) column (\\d+)");

    private final String file;
    private final JsonReader json;
    private final ConfigFiles files;
    private final List<Assignment> assignments = new ArrayList<>();
    private boolean replaying;

    JsonConfig(String file, String text, ConfigFiles files) {
        this.file = file;
        this.json = new JsonReader(new StringReader(text));
        this.files = files;
    }

    /** Takes the whole file or none of it. */
    void read() {
        try {
            readObject(false);
            expect(JsonToken.END_DOCUMENT, "the end of the file");
            assignments.forEach(files::add);
        } catch (IOException e) {
            files.addFault(place(), "this is not valid JSON, at column " + position(2));
        } catch (IllegalArgumentException e) {
            files.addFault(place(), e.getMessage());
        }
    }

    private void readObject(boolean isMetadata) throws IOException {
        expect(JsonToken.BEGIN_OBJECT, "an object");
        replaying |= isMetadata;
        json.beginObject();
        while (json.hasNext()) {
            String name = json.nextName();
            String key = name.strip().toLowerCase(Locale.ROOT);
            if (WRAPPERS.contains(key)) {
                readObject(key.equals(METADATA));
            } else if (isMetadata || NOT_SETTINGS.contains(key)) {
                json.skipValue();
            } else if (json.peek() == JsonToken.BEGIN_OBJECT) {
                readDescribed(name, place());
            } else if (json.peek() == JsonToken.NULL) {
                json.nextNull();
            } else {
                assignments.add(Assignment.of(name, readValue(), place()));
            }
        }
        json.endObject();
    }

    private void readDescribed(String name, String place) throws IOException {
        String value = null;
        String initial = null;
        boolean updated = false;
        json.beginObject();
        while (json.hasNext()) {
            switch (json.nextName().strip().toLowerCase(Locale.ROOT)) {
                case "value" -> value = readValue();
                case "initial" -> initial = readValue();
                case "updated" -> updated = readValue().equals("true");
                default -> json.skipValue();
            }
        }
        json.endObject();
        if (value == null) {
            throw new IllegalArgumentException(name + " has no \"value\"");
        }
        Assignment assignment = Assignment.of(name, value, place);
        if (!replaying) {
            assignments.add(assignment);
        } else if (updated || !value.equals(initial)) {
            // The other settings were defaults, of another machine perhaps, or of the native tool.
            replay(assignment);
        }
    }

    private void replay(Assignment assignment) {
        if (assignment.value().contains(Secrets.MASK)) {
            files.addFault(assignment.source(), Setting.PREFIX + assignment.name() + " was masked as a secret");
        } else if (!assignment.name().equals(Settings.CONFIG_FILE.name())) {
            // What the run's own config files said is among its values already.
            assignments.add(assignment);
        }
    }

    private String readValue() throws IOException {
        if (json.peek() != JsonToken.BEGIN_ARRAY) {
            return readScalar();
        }
        StringJoiner items = new StringJoiner(",");
        json.beginArray();
        while (json.hasNext()) {
            items.add(readScalar());
        }
        json.endArray();
        return items.toString();
    }

    private String readScalar() throws IOException {
        return switch (json.peek()) {
            case BOOLEAN -> Boolean.toString(json.nextBoolean());
            case STRING, NUMBER -> json.nextString();
            default -> throw new IllegalArgumentException("expected a string, a number, true or false");
        };
    }

    private void expect(JsonToken token, String description) throws IOException {
        if (json.peek() != token) {
            throw new IllegalArgumentException("expected " + description);
        }
    }

    private String place() {
        return file + ":" + position(1);
    }

    private String position(int group) {
        Matcher position = POSITION.matcher(json.toString());
        return position.find() ? position.group(group) : "?";
    }
}
