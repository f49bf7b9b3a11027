package dev.rocprofsys.core.output;

import java.io.IOException;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** What is known of a recording besides its events. The trace holds each fact as JSON, so that it needs no other file. */
public final class Facts {
    /** How many cores the JVM could use. */
    public static final String CORES = "cores";
    /** Whether the clock, and not the program, decided when to record. */
    public static final String WINDOWED = "windowed";
    /** The names of slices of which the throttle left some out. */
    public static final String THROTTLED = "throttled";
    /** The counts and latencies of all requests so far, by their names. */
    public static final String REQUESTS = "requests";
    /** How many requests have begun, whether or not they were answered. */
    public static final String REQUESTS_BEGUN = "requests_begun";
    /** Whether the recording ended in good order. A trace that was killed or cut does not say so. */
    public static final String ENDED = "ended";

    private final Map<String, Object> values = new ConcurrentHashMap<>();

    public Facts(boolean windowed, Set<String> throttled) {
        values.put(CORES, Runtime.getRuntime().availableProcessors());
        values.put(WINDOWED, windowed);
        values.put(THROTTLED, throttled);
    }

    /** Takes what {@link JsonValues} can write. A value that changes later is read again. Any thread may call this. */
    public void put(String key, Object value) {
        values.put(key, value);
    }

    /** Each fact as it is now. */
    public Map<String, String> asJson() throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (Map.Entry<String, Object> fact : values.entrySet()) {
            try {
                texts.put(fact.getKey(), JsonValues.toJson(fact.getValue()));
            } catch (ConcurrentModificationException beingChanged) {
                // The drain asks again on its next pass.
            }
        }
        return texts;
    }
}
