package dev.rocprofsys.core.settings;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * The process's environment variables. On JDK 21 and 25, {@link System#getenv} initialises the class that starts processes,
 * which then ignores a later {@code jdk.lang.Process.launchMechanism}.
 */
public final class Environment {
    private static final Map<String, String> VARIABLES = read();

    private Environment() {}

    public static Map<String, String> variables() {
        return VARIABLES;
    }

    private static Map<String, String> read() {
        // The file has the variables of the process's start. A program that embeds the JVM may have changed them since.
        if (!"SUN_STANDARD".equals(System.getProperty("sun.java.launcher"))) {
            return System.getenv();
        }
        Map<String, String> variables = new HashMap<>();
        try (InputStream in = new FileInputStream("/proc/self/environ")) {
            for (String pair : new String(in.readAllBytes(), System.getProperty("sun.jnu.encoding")).split("\0", 0)) {
                int equals = pair.indexOf('=');
                if (equals >= 0) {
                    variables.putIfAbsent(pair.substring(0, equals), pair.substring(equals + 1));
                }
            }
        } catch (IOException absent) {
            return System.getenv();
        }
        return Collections.unmodifiableMap(variables);
    }
}
