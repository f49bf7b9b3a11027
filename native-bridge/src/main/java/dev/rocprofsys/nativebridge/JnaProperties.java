package dev.rocprofsys.nativebridge;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the agent's JNA calls in place of the methods of these names in {@link System} and {@link Boolean}. The real
 * {@code jna.*} properties belong to the application's JNA, which may be of another version.
 */
public final class JnaProperties {
    private static final Map<String, String> OWN = new ConcurrentHashMap<>();

    private JnaProperties() {}

    public static @Nullable String getProperty(String key) {
        return key.startsWith("jna.") || key.startsWith("jnidispatch.") ? OWN.get(key) : System.getProperty(key);
    }

    public static @Nullable String getProperty(String key, @Nullable String fallback) {
        String value = getProperty(key);
        return value != null ? value : fallback;
    }

    public static boolean getBoolean(String key) {
        return Boolean.parseBoolean(getProperty(key));
    }

    public static @Nullable String setProperty(String key, String value) {
        return OWN.put(key, value);
    }
}
