package dev.rocprofsys.core.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Parses the lists in {@link CausalSettings}. Both throw an IllegalArgumentException that says what is wrong. */
public final class CausalLists {
    private static final int DEFAULT_STEP = 5;

    private CausalLists() {}

    /** The percentages of {@code 0,10,20-50} or {@code 0-40:10}, in order and with their repeats. */
    public static List<Integer> speedups(String text) {
        List<Integer> speedups = new ArrayList<>();
        for (String range : new ValueType.Words().parse(text.replace("%", "").replaceAll("\\s*([-:])\\s*", "$1"))) {
            String[] boundsAndStep = range.split(":", 2);
            String[] bounds = boundsAndStep[0].split("-", 2);
            int first = percent(bounds[0], 0);
            int last = percent(bounds[bounds.length - 1], first);
            int step = boundsAndStep.length == 2 ? percent(boundsAndStep[1], 1) : DEFAULT_STEP;
            for (int speedup = first; speedup <= last; speedup += step) {
                speedups.add(speedup);
            }
        }
        return speedups;
    }

    /** Regular expressions between semicolons, tabs, line ends or quotes. */
    public static List<Pattern> regexes(String text) {
        List<Pattern> patterns = new ArrayList<>();
        for (String piece : text.split("[;\t\r\n\"']", -1)) {
            try {
                if (!piece.isBlank()) {
                    patterns.add(Pattern.compile(piece.strip()));
                }
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(piece + " is no regular expression: " + e.getDescription(), e);
            }
        }
        return patterns;
    }

    private static int percent(String text, int min) {
        try {
            return new ValueType.Whole(min, 100).parse(text).intValue();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected percentages from 0 to 100, such as 0,10,20-50 or 0-40:10", e);
        }
    }
}
