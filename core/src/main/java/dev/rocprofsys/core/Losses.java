package dev.rocprofsys.core;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What a recording lacks. The trace, the metadata file and the closing message all report it. */
public final class Losses {
    /** Why events are missing. */
    public enum Cause {
        MEMORY("memory_budget", "BUFFER_MEMORY_MB was spent"),
        DEPTH("nesting_depth", "nested too deeply for Perfetto"),
        EXHAUSTED("stack_or_heap", "the program's stack or heap was exhausted"),
        ARROW("arrows", "arrows whose other end was not certain"),
        UNTIMED("device_times", "GPU work that had not ended, had failed or had no times"),
        SIZE_LIMIT("size_limit", "PERFETTO_BUFFER_SIZE_KB was reached");

        private final String key;
        private final String explanation;

        Cause(String key, String explanation) {
            this.key = key;
            this.explanation = explanation;
        }

        public String key() {
            return key;
        }
    }

    private final Map<Cause, AtomicLong> dropped = new LinkedHashMap<>();
    private final Map<String, String> disabled = new ConcurrentHashMap<>();

    public Losses() {
        for (Cause cause : Cause.values()) {
            dropped.put(cause, new AtomicLong());
        }
    }

    public void drop(Cause cause, long events) {
        counter(cause).addAndGet(events);
    }

    public long dropped(Cause cause) {
        return counter(cause).get();
    }

    public long droppedEvents() {
        long total = 0;
        for (AtomicLong count : dropped.values()) {
            total += count.get();
        }
        return total;
    }

    /** Notes that a feature has stopped working, and says so the first time. */
    public void disable(String feature, String reason) {
        if (disabled.putIfAbsent(feature, reason) == null) {
            Messages.warn("Not recording " + feature + ": " + reason);
        }
    }

    /** Takes what the agent's code threw on an application's thread. Returns whether it is a fault of the agent's. */
    public boolean noteFault(String feature, Throwable fault) {
        if (fault instanceof VirtualMachineError) {
            // The application's own trouble, from which it may recover.
            drop(Cause.EXHAUSTED, 1);
            return false;
        }
        disable(feature, fault.toString());
        return true;
    }

    /** The reason for each disabled feature. */
    public Map<String, String> disabledFeatures() {
        return new TreeMap<>(disabled);
    }

    /** One line for the closing message, or an empty one if nothing was lost. */
    public String summary() {
        StringJoiner parts = new StringJoiner("; ", "Missing from the trace: ", "").setEmptyValue("");
        for (Cause cause : Cause.values()) {
            if (dropped(cause) > 0) {
                parts.add(dropped(cause) + " events (" + cause.explanation + ")");
            }
        }
        for (String feature : disabledFeatures().keySet()) {
            parts.add(feature);
        }
        return parts.toString();
    }

    private AtomicLong counter(Cause cause) {
        return Objects.requireNonNull(dropped.get(cause));
    }
}
