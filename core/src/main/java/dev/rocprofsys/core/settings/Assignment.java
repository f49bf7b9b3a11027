package dev.rocprofsys.core.settings;

import dev.rocprofsys.core.secrets.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * One value that the user gave.
 *
 * @param name in upper case and without the prefix, however it was typed
 * @param source completes "from ..."
 */
public record Assignment(String name, String value, String source) {
    private static final String PROPERTY_PREFIX = "rocprofsys.";
    private static final String FORMER_PREFIX = "OMNITRACE_";

    /** Collects from the three sources, lowest precedence first. */
    public static List<Assignment> collect(
            Map<String, String> environment, Properties properties, @Nullable String agentArguments) {
        List<Assignment> all = new ArrayList<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (hasPrefix(variable.getKey(), Setting.PREFIX)) {
                all.add(of(variable.getKey(), variable.getValue(), "the environment"));
            }
        }
        for (String key : properties.stringPropertyNames()) {
            if (hasPrefix(key, PROPERTY_PREFIX)) {
                all.add(of(key, properties.getProperty(key), "a system property"));
            }
        }
        if (agentArguments != null) {
            for (String argument : splitArguments(agentArguments)) {
                String[] parts = argument.split("=", 2);
                all.add(of(parts[0], parts.length == 2 ? parts[1] : "", "the agent's arguments"));
            }
        }
        return all;
    }

    String describe() {
        return Secrets.mask(Setting.PREFIX + name + "=" + value) + " (from " + source + ")";
    }

    /** A piece that is no assignment continues the value before it, so that values can be lists. */
    private static List<String> splitArguments(String text) {
        List<String> arguments = new ArrayList<>();
        for (String piece : text.split(",", -1)) {
            if (piece.isBlank()) {
                continue;
            }
            if (isAssignment(piece) || arguments.isEmpty()) {
                arguments.add(piece);
            } else {
                arguments.add(arguments.remove(arguments.size() - 1) + "," + piece);
            }
        }
        return arguments;
    }

    /** No setting has a colon in its name, but a GPU's counter may, as in {@code SQ_WAVES:device=0}. */
    private static boolean isAssignment(String piece) {
        int equals = piece.indexOf('=');
        return equals >= 0 && piece.lastIndexOf(':', equals) < 0;
    }

    /** Takes the name however it was typed. */
    public static Assignment of(String key, String value, String source) {
        String name = key.strip().toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
        boolean prefixed = name.startsWith(Setting.PREFIX) || name.startsWith(FORMER_PREFIX);
        return new Assignment(prefixed ? name.substring(name.indexOf('_') + 1) : name, value.strip(), source);
    }

    private static boolean hasPrefix(String key, String prefix) {
        return key.regionMatches(true, 0, prefix, 0, prefix.length());
    }
}
