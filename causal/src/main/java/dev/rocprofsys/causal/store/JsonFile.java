package dev.rocprofsys.causal.store;

import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.core.Messages;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The native tool's JSON, whole after every experiment. One write puts the experiment over the file's closing text,
 * with new closing text after it. So adding one takes no longer as the file grows.
 */
final class JsonFile {
    private static final String OPENING = "{\"rocprofsys\":{\"causal\":{\"records\":[";
    private static final String CLOSING = "\n]}}}\n";

    /** The end of the last record, or the start of the empty list; then the closing, however it is spaced. */
    private static final Pattern END = Pattern.compile("([\\[}])\\s*]\\s*}\\s*}\\s*}\\s*\\z");

    private static final int END_WINDOW = 1 << 16;
    private static final int LOCK_ATTEMPTS = 200;

    private final Path file;
    private final long startup;
    private int experiments;

    /** Where this run's list of experiments ends, for as long as the file has the length that it was left with. */
    private long listEnd;

    private long length = -1;

    JsonFile(Path file, long startup) throws IOException {
        this.file = file;
        this.startup = startup;
        try (RandomAccessFile out = open()) {
            if (out.length() > 0 && !END.matcher(tail(out)).find()) {
                Path aside = file.resolveSibling(file.getFileName() + "." + startup);
                Files.copy(file, aside);
                Messages.warn(file + " does not end as results do. Its text is now in " + aside.getFileName());
                out.setLength(0);
            }
            if (out.length() == 0) {
                out.write(bytes(OPENING + CLOSING));
            }
        }
    }

    void add(Outcome outcome, long runtime, Map<Location, Long> samples) throws IOException {
        String addition = "\n" + NativeLayout.experiment(++experiments, outcome);
        String closing = "],\"runtime\":" + runtime + ",\"samples\":" + NativeLayout.samples(samples) + "}" + CLOSING;
        try (RandomAccessFile out = open()) {
            // If another JVM has written to the file meanwhile, this run continues in a new record.
            addition = (out.length() == length ? "," : beginRecord(out)) + addition;
            byte[] text = bytes(addition + closing);
            // Blanks cover what is left of the old text. A kill could come between a write and a cut.
            byte[] padded = Arrays.copyOf(text, (int) Math.max(text.length, out.length() + 1 - listEnd));
            Arrays.fill(padded, text.length, padded.length, (byte) ' ');
            out.seek(listEnd);
            out.write(padded);
            listEnd += bytes(addition).length;
            length = out.length();
        }
    }

    private String beginRecord(RandomAccessFile out) throws IOException {
        String tail = tail(out);
        Matcher end = END.matcher(tail);
        if (!end.find()) {
            throw new IOException(file + " was changed during the run");
        }
        listEnd = out.length() - tail.length() + end.end(1);
        return (end.group(1).equals("}") ? "," : "") + "\n{\"startup_time\":" + startup + ",\"experiments\":[";
    }

    /** A character for each byte. */
    private static String tail(RandomAccessFile in) throws IOException {
        byte[] bytes = new byte[(int) Math.min(in.length(), END_WINDOW)];
        in.seek(in.length() - bytes.length);
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    /** Locked until it is closed. The wait is bounded, so that a stopped JVM cannot hold up the exit of another. */
    private RandomAccessFile open() throws IOException {
        RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw");
        try {
            for (int i = 0; i < LOCK_ATTEMPTS && out.getChannel().tryLock() == null; i++) {
                LockSupport.parkNanos(10_000_000);
            }
        } catch (IOException noLocksHere) {
            // Some cluster file systems have none. Runs that take turns are still safe there.
        }
        return out;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
