package dev.rocprofsys.analysis.output;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lines for a terminal. Text from a trace can neither move the cursor nor run past the edge. */
final class Screen {
    static final int WIDTH = 100;

    private static final String CUT = "...";
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final List<String> lines = new ArrayList<>();

    int height() {
        return lines.size();
    }

    void line(String text) {
        lines.add(fit(text, WIDTH).stripTrailing());
    }

    /** For a command, which is of no use if it is cut. */
    void whole(String text) {
        lines.add(printable(text));
    }

    /** Breaks the text between words. What needs more than {@code maxLines} is cut. */
    void paragraph(String indent, String text, int maxLines) {
        int room = WIDTH - indent.length();
        String rest = printable(text);
        String prefix = indent;
        for (int line = 1; line < maxLines && rest.length() > room; line++) {
            int space = rest.lastIndexOf(' ', room);
            if (space > 0 && Character.isDigit(rest.charAt(space - 1))) {
                // A number stays with its unit.
                space = rest.lastIndexOf(' ', space - 1);
            }
            int end = space > 0 ? space : room;
            line(prefix + rest.substring(0, end));
            rest = rest.substring(end).stripLeading();
            prefix = " ".repeat(indent.length());
        }
        line(prefix + rest);
    }

    /** A name on the left, and figures in columns up to the right edge. */
    void row(String name, String... figures) {
        StringBuilder right = new StringBuilder();
        for (String figure : figures) {
            right.append(String.format(" %11s", figure));
        }
        int room = WIDTH - right.length();
        line(String.format("%-" + room + "s", fit(name, room)) + right);
    }

    @Override
    public String toString() {
        return String.join(System.lineSeparator(), lines);
    }

    /** The end of a qualified name says most, and its start the next most. */
    private static String fit(String text, int room) {
        String safe = printable(text);
        int head = room / 3;
        return safe.length() <= room
                ? safe
                : safe.substring(0, head) + CUT + safe.substring(safe.length() - (room - head - CUT.length()));
    }

    private static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }
}
