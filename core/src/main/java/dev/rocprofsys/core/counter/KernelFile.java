package dev.rocprofsys.core.counter;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads numbers from a small file in {@code /proc} or {@code /sys}. One that is not there is NaN. */
public final class KernelFile {
    /** The most that sysfs returns, and more than the files read from {@code /proc} hold as a rule. */
    private static final int PAGE_BYTES = 4096;

    private byte[] buffer = new byte[PAGE_BYTES];

    /** Reused, since a round may read a file for each of thousands of threads. */
    private final StringBuilder text = new StringBuilder();

    /** Replaces the text with that of another file. It is empty if the file is missing or the driver refuses. */
    public KernelFile read(String path) {
        text.setLength(0);
        try (InputStream in = new FileInputStream(path)) {
            int length = Math.max(0, in.read(buffer));
            if (length == buffer.length) {
                buffer = new byte[2 * length];
                return read(path);
            }
            for (int i = 0; i < length; i++) {
                text.append((char) Byte.toUnsignedInt(buffer[i]));
            }
        } catch (IOException absent) {
            text.setLength(0);
        }
        return this;
    }

    public String text() {
        return text.toString();
    }

    /** The number that the file starts with. */
    public double number() {
        return numberAt(0);
    }

    public double numberAfter(String label) {
        int index = text.indexOf(label);
        return index < 0 ? Double.NaN : numberAt(index + label.length());
    }

    /** The whole number that follows any blanks at an index of the text. */
    public double numberAt(int index) {
        int start = index;
        while (start < text.length() && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) {
            start++;
        }
        int end = start < text.length() && text.charAt(start) == '-' ? start + 1 : start;
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        try {
            return (double) Long.parseLong(text, start, end, 10);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
