package dev.rocprofsys.core;

import dev.rocprofsys.core.secrets.UrlSecrets;
import java.io.PrintStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that the agent prints. */
public final class Messages {
    private static final String PREFIX = "[rocprof-sys] ";

    // The stream of the JVM's start. The application may later put its own code behind System.err.
    private static final PrintStream STDERR = System.err;

    private static volatile long verbosity;
    private static volatile boolean onlyWarnings;
    private static volatile boolean muted;
    private static volatile @Nullable Consumer<String> destination;

    private Messages() {}

    public static void setVerbosity(long level) {
        verbosity = onlyWarnings ? -1 : level;
    }

    /** Outranks any verbosity that is set later. */
    public static void onlyWarn() {
        onlyWarnings = true;
    }

    /** Silences warnings too, for a JVM whose stderr someone reads as its stdout. */
    public static void mute() {
        muted = true;
    }

    /** Sends the messages, without their prefix, to whoever has attached. */
    public static void redirect(Consumer<String> lines) {
        destination = lines;
    }

    public static void warn(String message) {
        Consumer<String> other = destination;
        if (other != null) {
            other.accept(oneLine(UrlSecrets.mask(message)));
        } else if (!muted) {
            STDERR.println(PREFIX + oneLine(UrlSecrets.mask(message)));
        }
    }

    public static void info(String message) {
        if (verbosity >= 0) {
            warn(message);
        }
    }

    public static void detail(String message) {
        if (verbosity >= 1) {
            warn(message);
        }
    }

    /** Paths and values are the user's text, and must not start a line or steer the terminal. */
    public static String oneLine(String message) {
        char[] chars = message.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isISOControl(chars[i])) {
                chars[i] = '?';
            }
        }
        return new String(chars);
    }
}
