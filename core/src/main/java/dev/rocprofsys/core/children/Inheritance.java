package dev.rocprofsys.core.children;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.config.ConfigLayers;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Environment;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a JVM tells its descendants, through one environment variable. That is spelt like a URL's query, so that it is
 * ASCII and means the same in any locale.
 */
public final class Inheritance {
    public static final String VARIABLE = "_ROCPROFSYS_PARENT";

    // Settings are the other keys, and are in upper case.
    private static final String ROSTER = "roster";
    private static final String ARROW = "arrow";
    private static final String JOINED = "joined";
    private static final String SEEN = "seen";

    private static final String SOURCE = "the parent process";

    private final Map<String, String> values;

    private Inheritance(Map<String, String> values) {
        this.values = values;
    }

    /** Reads what this JVM was given. */
    public static Inheritance receive() {
        Map<String, String> values = new TreeMap<>();
        for (String pair : Environment.variables().getOrDefault(VARIABLE, "").split("&", -1)) {
            int equals = pair.indexOf('=');
            values.put(pair.substring(0, equals), URLDecoder.decode(pair.substring(equals + 1), UTF_8));
        }
        Inheritance inheritance = new Inheritance(values);
        // The root's closing message speaks for all.
        Messages.onlyWarn();
        if (inheritance.isStderrJoined()) {
            Messages.mute();
        }
        return inheritance;
    }

    /** The settings that children inherit. The environment is the one that the configuration was read from. */
    public static Inheritance of(Configuration configuration, Path roster, Map<String, String> environment) {
        Map<String, String> values = new TreeMap<>();
        for (Setting<?> setting : Settings.all()) {
            if (configuration.source(setting) != null) {
                values.put(setting.name(), configuration.text(setting));
            }
        }
        StringJoiner seen = new StringJoiner(" ");
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (variable.getKey().startsWith(Setting.PREFIX)) {
                seen.add(fingerprint(variable));
            }
        }
        values.put(SEEN, seen.toString());
        values.put(ROSTER, roster.toString());
        return new Inheritance(values);
    }

    /** The variable's value for one spawn. */
    public String encode(long arrow, boolean stderrJoined) {
        StringJoiner text = new StringJoiner("&");
        text.add(ARROW + "=" + arrow).add(JOINED + "=" + stderrJoined);
        for (Map.Entry<String, String> value : values.entrySet()) {
            text.add(value.getKey() + "=" + URLEncoder.encode(value.getValue(), UTF_8));
        }
        return text.toString();
    }

    /**
     * The parent's settings, then this JVM's own. Variables that the parent had too are left out: it has weighed them
     * against its other sources, and warned of their mistakes.
     */
    public Configuration configuration(@Nullable String agentArguments) {
        List<Assignment> all = new ArrayList<>();
        for (Setting<?> setting : Settings.all()) {
            if (values.containsKey(setting.name())) {
                all.add(new Assignment(setting.name(), value(setting.name()), SOURCE));
            }
        }
        List<String> seen = List.of(value(SEEN).split(" ", -1));
        Map<String, String> own = new HashMap<>();
        for (Map.Entry<String, String> variable : Environment.variables().entrySet()) {
            if (!seen.contains(fingerprint(variable))) {
                own.put(variable.getKey(), variable.getValue());
            }
        }
        return ConfigLayers.inherit(all, Assignment.collect(own, System.getProperties(), agentArguments));
    }

    /** The root's output folder. */
    public Path folder() {
        return Objects.requireNonNull(roster().getParent());
    }

    /** The arrow that starts at the parent's slice for this process, or for the script that started it. */
    public long arrow() {
        return Long.parseLong(value(ARROW));
    }

    public Path roster() {
        return Path.of(value(ROSTER));
    }

    /** Whether this JVM's stderr is part of what its parent takes for its stdout. */
    public boolean isStderrJoined() {
        return Boolean.parseBoolean(value(JOINED));
    }

    private String value(String key) {
        return Objects.requireNonNull(values.get(key), VARIABLE + " is incomplete");
    }

    private static String fingerprint(Map.Entry<String, String> variable) {
        return Integer.toHexString((variable.getKey() + "=" + variable.getValue()).hashCode());
    }
}
