package dev.rocprofsys.core.method;

import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses the methods to trace, for the agent and for {@code instrument --simulate}. Any thread may ask. */
public final class MethodSelection {
    /** The descriptor of the annotation that selects a method. */
    public static final String TRACED = "Ldev/rocprofsys/api/Traced;";

    private static final int BRIDGE = 0x40;
    private static final int SYNTHETIC = 0x1000;

    private final List<MethodPattern> included;
    private final List<MethodPattern> excluded;
    private final Set<MethodPattern> matched = ConcurrentHashMap.newKeySet();

    public MethodSelection(Configuration configuration) {
        included = configuration.get(Settings.INSTRUMENT);
        excluded = configuration.get(Settings.INSTRUMENT_EXCLUDE);
    }

    /** False for a method without code of the user's, such as a bridge, {@code access$000} or {@code $jacocoInit}. */
    public static boolean isTraceable(int access, String name) {
        boolean addedByTool = (access & SYNTHETIC) != 0 && (name.startsWith("access$") || name.startsWith("$"));
        return (access & (Modifier.ABSTRACT | Modifier.NATIVE | BRIDGE)) == 0 && !addedByTool;
    }

    public boolean mayMatchIn(String className) {
        for (MethodPattern pattern : included) {
            if (pattern.mayMatchIn(className)) {
                return true;
            }
        }
        return false;
    }

    public boolean selects(String className, String method, boolean annotated) {
        boolean isIncluded = matchesAny(included, className, method);
        return !matchesAny(excluded, className, method) && (isIncluded || annotated);
    }

    /** Those of the patterns that no method has matched so far. */
    public List<MethodPattern> unmatched(List<MethodPattern> patterns) {
        List<MethodPattern> unmatched = new ArrayList<>(patterns);
        unmatched.removeAll(matched);
        return unmatched;
    }

    private boolean matchesAny(List<MethodPattern> patterns, String className, String method) {
        boolean any = false;
        for (MethodPattern pattern : patterns) {
            if (pattern.matches(className, method)) {
                matched.add(pattern);
                any = true;
            }
        }
        return any;
    }
}
