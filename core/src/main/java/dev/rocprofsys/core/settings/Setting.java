package dev.rocprofsys.core.settings;

/** A name, a default and a meaning. {@link Settings} lists them all. */
public record Setting<T>(String name, ValueType<T> type, T defaultValue, String description) {
    public static final String PREFIX = "ROCPROFSYS_";

    public String variable() {
        return PREFIX + name;
    }
}
