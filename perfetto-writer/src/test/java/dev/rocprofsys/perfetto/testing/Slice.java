package dev.rocprofsys.perfetto.testing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A span of time on a track. An instant is a slice of no duration. Times are in nanoseconds. */
public final class Slice {
    private final Event begin;
    private final Slice parent;
    private final int depth;
    private final List<Slice> sources = new ArrayList<>();
    private final List<Slice> targets = new ArrayList<>();
    private Event end;

    Slice(Event begin, Slice parent) {
        this.begin = begin;
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    void close(Event end) {
        this.end = end;
    }

    void pointTo(Slice target) {
        targets.add(target);
        target.sources.add(this);
    }

    public String name() {
        return begin.name();
    }

    public String category() {
        return begin.category();
    }

    public Track track() {
        return begin.track();
    }

    public long start() {
        return begin.time();
    }

    public long end() {
        if (isOpen()) {
            throw new AssertionError(this + " never ends");
        }
        return end.time();
    }

    public long duration() {
        return end() - start();
    }

    /** Only in the trace of a killed program. */
    public boolean isOpen() {
        return end == null;
    }

    public boolean isInstant() {
        return begin.type() == Protos.TrackEvent.Type.TYPE_INSTANT;
    }

    public int depth() {
        return depth;
    }

    /** Null at depth 0. */
    public Slice parent() {
        return parent;
    }

    /** Whether this is the given slice or is nested in it, at any depth. */
    public boolean isWithin(Slice outer) {
        return equals(outer) || (parent != null && parent.isWithin(outer));
    }

    /** Values are of type Long, Double, Boolean or String. */
    public Map<String, Object> args() {
        Map<String, Object> args = new LinkedHashMap<>(begin.args());
        if (!isOpen()) {
            args.putAll(end.args());
        }
        return args;
    }

    public long longArg(String name) {
        return arg(name, Long.class);
    }

    public String stringArg(String name) {
        return arg(name, String.class);
    }

    /** Where the arrows into this slice start. */
    public Slices sources() {
        return new Slices(sources);
    }

    /** Where the arrows out of this slice end. */
    public Slices targets() {
        return new Slices(targets);
    }

    @Override
    public String toString() {
        return "'" + name() + "' on '" + track() + "'";
    }

    private <T> T arg(String name, Class<T> type) {
        Object value = args().get(name);
        if (!type.isInstance(value)) {
            throw new AssertionError(this + " has no " + type.getSimpleName() + " " + name + " in " + args());
        }
        return type.cast(value);
    }
}
