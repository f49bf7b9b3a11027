package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Interceptor;
import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import dev.rocprofsys.agent.site.HookNativeCalls;
import dev.rocprofsys.agent.site.Intercept;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.annotation.AnnotationSource;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/** The sites of all probes by class, as the annotations of their event classes give them. */
final class SiteTable {
    private final Map<String, List<Site>> sites = new TreeMap<>();
    private final Set<String> withNativeCalls = new HashSet<>();

    SiteTable(List<Probe> probes, TypePool agentClasses) {
        for (int slot = 0; slot < probes.size(); slot++) {
            Class<?> listener = probes.get(slot).listener.getClass();
            Class<?> annotated = Interceptor.class.isAssignableFrom(listener) ? listener : listener.getSuperclass();
            read(slot, agentClasses.describe(annotated.getName()).resolve());
        }
    }

    Set<String> types() {
        return sites.keySet();
    }

    List<Site> sitesIn(String type) {
        return sites.getOrDefault(type, List.of());
    }

    boolean hooksNativeCallsIn(String type) {
        return withNativeCalls.contains(type);
    }

    private void read(int slot, TypeDescription events) {
        add(slot, strings(events, Intercept.class, "value"), false, null, null);
        for (String type : strings(events, HookNativeCalls.class, "value")) {
            withNativeCalls.add(type);
            sites.putIfAbsent(type, new ArrayList<>());
        }
        Map<String, MethodDescription> afterByBefore = new HashMap<>();
        for (MethodDescription event : events.getDeclaredMethods()) {
            add(slot, strings(event, After.class, "value"), true, null, event);
            for (String before : strings(event, After.class, "of")) {
                afterByBefore.put(before, event);
            }
        }
        for (MethodDescription event : events.getDeclaredMethods()) {
            MethodDescription after = afterByBefore.remove(event.getName());
            AnnotationDescription before = annotation(event, Before.class);
            if (before != null
                    && before.getValue("since").resolve(Integer.class)
                            <= Runtime.version().feature()) {
                add(slot, strings(event, Before.class, "value"), true, event, after);
                add(slot, strings(event, Before.class, "optional"), false, event, after);
            }
        }
        if (!afterByBefore.isEmpty()) {
            throw new IllegalStateException(events + " has no events named " + afterByBefore.keySet());
        }
    }

    private void add(
            int slot,
            String[] specifications,
            boolean required,
            @Nullable MethodDescription before,
            @Nullable MethodDescription after) {
        for (String specification : specifications) {
            int dot = specification.indexOf('.');
            String type = specification.substring(0, dot);
            sites.putIfAbsent(type, new ArrayList<>());
            sitesIn(type).add(new Site(slot, type, specification.substring(dot + 1), required, before, after));
        }
    }

    private static String[] strings(AnnotationSource source, Class<?> type, String property) {
        AnnotationDescription found = annotation(source, type);
        return found == null ? new String[0] : found.getValue(property).resolve(String[].class);
    }

    private static @Nullable AnnotationDescription annotation(AnnotationSource source, Class<?> type) {
        for (AnnotationDescription annotation : source.getDeclaredAnnotations()) {
            if (annotation.getAnnotationType().represents(type)) {
                return annotation;
            }
        }
        return null;
    }
}
