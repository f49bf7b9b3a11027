package dev.rocprofsys.perfetto.read;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets its least recently used entries, for readers that must not grow with the trace. */
public final class Recent<K, V> extends LinkedHashMap<K, V> {
    private static final long serialVersionUID = 1;

    private final int capacity;

    public Recent(int capacity) {
        super(16, 0.75f, true);
        this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > capacity;
    }
}
