package dev.rocprofsys.causal.results;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** One record of a {@code .coz} file: a type, then {@code key=value} fields, with tabs between them. */
record CozLine(String type, Map<String, String> fields) {
    static CozLine parse(String line) {
        String[] parts = line.strip().split("\t", -1);
        Map<String, String> fields = new HashMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] keyAndValue = parts[i].split("=", 2);
            if (keyAndValue.length == 2) {
                fields.put(keyAndValue[0].strip(), keyAndValue[1].strip());
            }
        }
        String type = parts[0].strip();
        if (type.contains("=") || type.startsWith("{")) {
            throw new IllegalArgumentException("expected a type and fields with tabs between them");
        }
        return new CozLine(type, fields);
    }

    boolean has(String key) {
        return fields.containsKey(key);
    }

    String text(String key) {
        String value = fields.get(key);
        if (value == null) {
            throw new IllegalArgumentException("this " + type + " has no " + key);
        }
        return value;
    }

    double number(String key) {
        try {
            double value = new BigDecimal(text(key)).doubleValue();
            if (value >= 0 && value <= Long.MAX_VALUE) {
                return value;
            }
            throw new IllegalArgumentException("the " + key + " of this " + type + " is out of range");
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("the " + key + " of this " + type + " is no number", e);
        }
    }
}
