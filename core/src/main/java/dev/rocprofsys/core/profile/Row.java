package dev.rocprofsys.core.profile;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One name at one place in a call tree. */
final class Row {
    /** A row with its times, its map of children and its entry in its parent's, but without the name's text. */
    static final int BYTES = 304;

    static final int CPU_TIMES_BYTES = 136;

    final String name;

    /** Whether it stands for calls that found no room for a row of their own. */
    final boolean isOverflow;

    /** The time of slices by the wall clock, or the weight of samples. */
    final Times times = new Times();

    private @Nullable Times cpuTimes;
    private @Nullable Map<String, Row> children;

    Row(String name, boolean isOverflow) {
        this.name = name;
        this.isOverflow = isOverflow;
    }

    @Nullable
    Row child(String childName) {
        return children == null ? null : children.get(childName);
    }

    Row add(Row child) {
        if (children == null) {
            children = new LinkedHashMap<>(2);
        }
        children.put(child.name, child);
        return child;
    }

    /** In the order of their first calls. */
    Collection<Row> children() {
        return children == null ? List.of() : children.values();
    }

    /** Null unless the thread's CPU clock was read for some call. */
    @Nullable
    Times cpuTimes() {
        return cpuTimes;
    }

    void addCpuTime(long totalNanos, long selfNanos) {
        if (cpuTimes == null) {
            cpuTimes = new Times();
        }
        cpuTimes.add(totalNanos, selfNanos);
    }
}
