package dev.rocprofsys.core.config;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What config files define with {@code $NAME = value} and {@code $env:NAME = value}. All files of a run share them. */
final class Variables {
    private static final String ENVIRONMENT = "env:";
    private static final String NAME = "(?:env:)?[A-Za-z_]\\w*+";

    /** {@code $env{X}} and {@code $cfg{X}} are keys of paths, which expand later. */
    private static final Pattern USE = Pattern.compile("\\$(?!env\\{|cfg\\{)(?:(" + NAME + ")|\\{(" + NAME + ")})");

    private final Map<String, String> environment;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> exports = new TreeMap<>();

    /** Variables that each use the last one twice would soon fill the heap. */
    private int charactersLeft = ConfigFiles.MAX_BYTES;

    Variables(Map<String, String> environment) {
        this.environment = environment;
    }

    Map<String, String> exports() {
        return exports;
    }

    String home() {
        return environment.getOrDefault("HOME", System.getProperty("user.home"));
    }

    void define(String name, String value) {
        if (!name.matches(NAME)) {
            throw new IllegalArgumentException("$" + name + " is no name for a variable");
        }
        if (!name.startsWith(ENVIRONMENT)) {
            values.put(name, value);
        } else if (!environment.containsKey(name.substring(ENVIRONMENT.length()))) {
            exports.putIfAbsent(name.substring(ENVIRONMENT.length()), value);
        }
    }

    String expand(String text) {
        StringBuilder expanded = new StringBuilder();
        Matcher use = USE.matcher(text);
        while (use.find()) {
            String value = valueOf(use, text);
            if (value.length() > charactersLeft) {
                throw new IllegalArgumentException("the variables expand to over 1 MB");
            }
            charactersLeft -= value.length();
            use.appendReplacement(expanded, Matcher.quoteReplacement(value));
        }
        return use.appendTail(expanded).toString();
    }

    private String valueOf(MatchResult use, String text) {
        String name = use.group(1) != null ? use.group(1) : use.group(2);
        if (name.startsWith(ENVIRONMENT)) {
            String variable = name.substring(ENVIRONMENT.length());
            return exports.getOrDefault(variable, environment.getOrDefault(variable, ""));
        }
        boolean likeNestedClass =
                use.group(1) != null && use.start() > 0 && Character.isLetterOrDigit(text.charAt(use.start() - 1));
        if (!values.containsKey(name) && !likeNestedClass) {
            throw new IllegalArgumentException("$" + name + " is not defined; "
                    + (environment.containsKey(name)
                            ? "the environment's is $env:" + name
                            : "put the value in single quotes if it is no variable"));
        }
        return values.getOrDefault(name, use.group());
    }
}
