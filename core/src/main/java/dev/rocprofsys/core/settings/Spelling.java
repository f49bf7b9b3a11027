package dev.rocprofsys.core.settings;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    public static String nearest(String word, Collection<String> choices) {
        return Collections.min(choices, Comparator.comparingInt(choice -> distance(word, choice)));
    }

    /** The number of characters to insert, delete or replace. */
    static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
