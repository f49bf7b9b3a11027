package dev.rocprofsys.core.settings;

import java.util.BitSet;
import java.util.Locale;

/** A choice among numbered things: {@code all}, {@code none}, or a list such as {@code 0,5-8,20-40:10}. */
public record IndexList() implements ValueType<String> {
    public static final String ALL = "all";
    public static final String NONE = "none";

    private static final int MAX_INDEX = 65_535;
    private static final String EXPECTED = "expected all, none, or numbers up to " + MAX_INDEX + " such as 0,2-5";

    @Override
    public String parse(String text) {
        String list = text.isEmpty() ? NONE : text.toLowerCase(Locale.ROOT);
        indices(list, 0);
        return list;
    }

    /** What a list names. Only {@code all} keeps to the {@code count} things that there are. */
    public static BitSet indices(String list, int count) {
        BitSet indices = new BitSet();
        if (list.equals(ALL)) {
            indices.set(0, count);
        } else if (!list.equals(NONE)) {
            for (String range : new Words().parse(list)) {
                addRange(range, indices);
            }
        }
        return indices;
    }

    private static void addRange(String range, BitSet indices) {
        String[] boundsAndStep = range.split(":", 2);
        String[] bounds = boundsAndStep[0].split("-", 2);
        int first = number(bounds[0], 0);
        int last = number(bounds[bounds.length - 1], first);
        int step = boundsAndStep.length == 2 ? number(boundsAndStep[1], 1) : 1;
        for (int index = first; index <= last; index += step) {
            indices.set(index);
        }
    }

    private static int number(String text, int min) {
        try {
            return new Whole(min, MAX_INDEX).parse(text).intValue();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
    }
}
