package dev.rocprofsys.analysis.output;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.rocprofsys.analysis.finding.Extent;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes records as objects, with {@code wallNs} as {@code wall_ns}. What is null is left out. */
public final class Json {
    record Cut(int rowsInAll) {}

    private Json() {}

    /** Nothing but ASCII, so that it survives any terminal's encoding. */
    public static String of(Record value) {
        StringBuilder ascii = new StringBuilder();
        builder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .create()
                .toJson(value)
                .chars()
                .forEach(c -> ascii.append(c < 0x7F ? Character.toString(c) : String.format("\\u%04x", c)));
        return ascii.toString();
    }

    /** Safe inside a script element. Lists and texts are cut, and a list that is cut ends in a {@link Cut}. */
    public static String forPage(Record value, int maxRows, int maxText) {
        JsonSerializer<List<?>> rows = (all, type, context) -> {
            Stream<Cut> cut = all.size() > maxRows ? Stream.of(new Cut(all.size())) : Stream.empty();
            return context.serialize(
                    Stream.concat(all.stream().limit(maxRows), cut).toArray());
        };
        return cutting(maxText)
                .registerTypeHierarchyAdapter(List.class, rows)
                .create()
                .toJson(value);
    }

    /** For data whose lists may have millions of items, and make no sense if they are cut. Texts are cut. */
    public static void writeWhole(Record value, int maxText, Appendable out) {
        cutting(maxText).create().toJson(value, out);
    }

    private static GsonBuilder cutting(int maxText) {
        JsonSerializer<String> text = (whole, type, context) ->
                new JsonPrimitive(whole.length() > maxText ? whole.substring(0, maxText) + "..." : whole);
        return builder().registerTypeAdapter(String.class, text);
    }

    private static GsonBuilder builder() {
        JsonSerializer<Enum<?>> choice =
                (value, type, context) -> new JsonPrimitive(value.name().toLowerCase(Locale.ROOT));
        JsonSerializer<Double> number =
                (value, type, context) -> Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
        JsonSerializer<Extent> leftOut = (value, type, context) -> JsonNull.INSTANCE;
        return new GsonBuilder()
                .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
                .registerTypeHierarchyAdapter(Enum.class, choice)
                .registerTypeAdapter(Double.class, number)
                .registerTypeAdapter(double.class, number)
                .registerTypeAdapter(Extent.class, leftOut);
    }
}
