package dev.rocprofsys.core.settings;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Selects methods: {@code com.acme.*}, {@code com.acme.Db}, {@code com.acme.Db::query*} or {@code /regex/}. */
public final class MethodPattern {
    private final String text;

    /** Null for a regular expression, which needs the method's name to tell. */
    private final @Nullable Pattern type;

    private final Pattern method;

    private MethodPattern(String text) {
        this.text = text;
        if (text.startsWith("/")) {
            type = null;
            method = regex(text);
            return;
        }
        String[] parts = text.split("::", -1);
        if (parts.length > 2 || Arrays.asList(parts).contains("") || !text.matches("[\\p{L}\\p{N}_$.*:<>-]+")) {
            throw new IllegalArgumentException(
                    text + " is none of com.acme.*, com.acme.Db, com.acme.Db::query* and /regex/");
        }
        type = glob(parts[0]);
        method = glob(parts.length == 1 ? "*" : parts[1].equals("new") ? "<init>" : parts[1]);
    }

    public boolean mayMatchIn(String className) {
        return type == null || type.matcher(className).matches();
    }

    /** A regular expression is searched for in {@code com.acme.Db::query}, and in {@code com.acme.Db.query}. */
    public boolean matches(String className, String methodName) {
        if (type != null) {
            return method.matcher(methodName).matches() && mayMatchIn(className);
        }
        return method.matcher(className + "::" + methodName).find()
                || method.matcher(className + "." + methodName).find();
    }

    @Override
    public String toString() {
        return text;
    }

    private static Pattern glob(String glob) {
        return Pattern.compile(Pattern.quote(glob).replaceAll("\\*+", "\\\\E.*\\\\Q"));
    }

    private static Pattern regex(String text) {
        if (text.length() < 3 || !text.endsWith("/")) {
            throw new IllegalArgumentException(text + " lacks its closing /");
        }
        try {
            return Pattern.compile(text.substring(1, text.length() - 1));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(text + " is no regular expression: " + e.getDescription(), e);
        }
    }

    /** Patterns between commas, semicolons or blanks. A regular expression may hold those. */
    record ListType() implements ValueType<List<MethodPattern>> {
        @Override
        public List<MethodPattern> parse(String text) {
            return Pattern.compile("/.*?/(?=[,;\\s]|$)|[^,;\\s]+")
                    .matcher(text.replaceAll("\\s*::\\s*", "::"))
                    .results()
                    .map(match -> new MethodPattern(match.group()))
                    .toList();
        }

        @Override
        public String format(List<MethodPattern> patterns) {
            StringJoiner text = new StringJoiner(",");
            for (MethodPattern pattern : patterns) {
                text.add(pattern.text);
            }
            return text.toString();
        }
    }
}
