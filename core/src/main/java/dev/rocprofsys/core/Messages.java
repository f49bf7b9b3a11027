package dev.rocprofsys.core;

import dev.rocprofsys.core.output.Secrets;
import java.io.PrintStream;

/** All that the agent prints. */
public final class Messages {
    private static final String PREFIX = "[rocprof-sys] ";

    // The stream of the JVM's start. The application may later put its own code behind System.err.
    private static final PrintStream STDERR = System.err;

    private static volatile long verbosity;
    private static volatile boolean muted;

    private Messages() {}

    public static void setVerbosity(long level) {
        verbosity = level;
    }

    /** Silences warnings too, for a JVM whose stderr someone reads as its stdout. */
    public static void mute() {
        muted = true;
    }

    public static void warn(String message) {
        if (!muted) {
            STDERR.println(PREFIX + oneLine(Secrets.mask(message)));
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
