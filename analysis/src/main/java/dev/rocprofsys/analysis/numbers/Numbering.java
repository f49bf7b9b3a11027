package dev.rocprofsys.analysis.numbers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives equal values one number, counting from 0, so that a column of numbers can stand for them. */
public final class Numbering<T> {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    public int numberOf(T value) {
        Integer known = numbers.get(value);
        if (known != null) {
            return known;
        }
        numbers.put(value, values.size());
        values.add(value);
        return values.size() - 1;
    }

    public boolean has(T value) {
        return numbers.containsKey(value);
    }

    public T get(int number) {
        return values.get(number);
    }

    /** In the order of their numbers. */
    public List<T> values() {
        return Collections.unmodifiableList(values);
    }

    public int size() {
        return values.size();
    }
}
