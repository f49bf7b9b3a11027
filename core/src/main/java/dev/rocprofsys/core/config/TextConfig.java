package dev.rocprofsys.core.config;

import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Setting;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text form of a config file: a {@code NAME = value} on each line. */
public final class TextConfig {
    private static final Pattern NAME = Pattern.compile("(?:export\\h++)?([^\\h=]*+)\\h*+=?");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\h)#");

    private final String file;
    private final ConfigFiles files;

    TextConfig(String file, ConfigFiles files) {
        this.file = file;
        this.files = files;
    }

    /**
     * Spells a value so that it reads back as it is.
     *
     * @throws IllegalArgumentException if it has a line break
     */
    public static String quote(String value) {
        if (value.contains("\n") || value.contains("\r")) {
            throw new IllegalArgumentException("a text config file cannot hold a line break");
        }
        return value.matches("[^#$'\"\\h]*") ? value : "'" + value.replace("'", "''") + "'";
    }

    void read(String text) {
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = strip(lines.next());
            try {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    read(line, file + ":" + number);
                }
            } catch (IllegalArgumentException e) {
                files.addFault(file + ":" + number, e.getMessage());
            }
        }
    }

    private void read(String line, String place) {
        Matcher start = NAME.matcher(line);
        if (!start.lookingAt() || start.group(1).isEmpty()) {
            throw new IllegalArgumentException("expected NAME = value");
        }
        String name = start.group(1);
        String value = valueOf(strip(line.substring(start.end())));
        if (name.startsWith("$env:" + Setting.PREFIX)) {
            files.add(Assignment.of(name.substring("$env:".length()), value, place));
        } else if (name.startsWith("$")) {
            files.variables().define(name.substring(1), value);
        } else {
            files.add(Assignment.of(name, value, place));
        }
    }

    private String valueOf(String text) {
        if (!text.startsWith("\"") && !text.startsWith("'")) {
            if (text.startsWith("\u201C") || text.startsWith("\u2018")) {
                throw new IllegalArgumentException("the quotes must be straight ones");
            }
            return files.variables().expand(withoutComment(text));
        }
        String quote = text.substring(0, 1);
        int end = text.indexOf(quote, 1);
        while (end > 0 && text.startsWith(quote, end + 1)) {
            end = text.indexOf(quote, end + 2);
        }
        if (end < 0) {
            throw new IllegalArgumentException("the closing " + quote + " is missing");
        }
        if (!withoutComment(text.substring(end + 1)).isEmpty()) {
            throw new IllegalArgumentException("text follows the closing " + quote + "; quote the whole value");
        }
        String value = text.substring(1, end).replace(quote + quote, quote);
        return quote.equals("'") ? value : files.variables().expand(value);
    }

    private static String withoutComment(String text) {
        Matcher comment = COMMENT.matcher(text);
        return comment.find() ? strip(text.substring(0, comment.start())) : text;
    }

    /** {@link String#strip} would keep the no-break spaces of a line that was pasted from a web page. */
    private static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (start < end && isBlank(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isBlank(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
