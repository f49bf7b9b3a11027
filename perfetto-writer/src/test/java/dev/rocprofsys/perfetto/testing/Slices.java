package dev.rocprofsys.perfetto.testing;

import java.util.AbstractList;
import java.util.List;
import java.util.function.Predicate;

/** A list of slices that a test narrows down. */
public final class Slices extends AbstractList<Slice> {
    private final List<Slice> slices;
    private final String query;

    Slices(List<Slice> slices) {
        this(slices, "slice");
    }

    private Slices(List<Slice> slices, String query) {
        this.slices = slices;
        this.query = query;
    }

    public Slices named(String name) {
        return narrow("named '" + name + "'", slice -> slice.name().equals(name));
    }

    public Slices startingWith(String prefix) {
        return narrow("named '" + prefix + "...'", slice -> slice.name().startsWith(prefix));
    }

    public Slices inCategory(String category) {
        return narrow("in category " + category, slice -> slice.category().equals(category));
    }

    /** On the thread or other track of that name. */
    public Slices on(String track) {
        return narrow("on '" + track + "'", slice -> slice.track().name().equals(track));
    }

    public Slices withArg(String name, Object value) {
        return narrow(
                "with " + name + "=" + value, slice -> value.equals(slice.args().get(name)));
    }

    public Slices where(Predicate<Slice> condition) {
        return narrow("that meets a condition", condition);
    }

    /** Fails unless there is exactly one. */
    public Slice one() {
        if (size() != 1) {
            throw new AssertionError(
                    "Expected one " + query + " but found " + size() + ": " + subList(0, Math.min(size(), 10)));
        }
        return get(0);
    }

    public List<String> names() {
        return stream().map(Slice::name).toList();
    }

    @Override
    public Slice get(int index) {
        return slices.get(index);
    }

    @Override
    public int size() {
        return slices.size();
    }

    private Slices narrow(String description, Predicate<Slice> condition) {
        return new Slices(stream().filter(condition).toList(), query + " " + description);
    }
}
