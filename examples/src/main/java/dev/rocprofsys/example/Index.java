package dev.rocprofsys.example;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The three-word phrases of one book, as sorted hashes. */
final class Index {
    private final String title;
    private final int[] phrases;

    private Index(String title, int[] phrases) {
        this.title = title;
        this.phrases = phrases;
    }

    static Index of(Book book) {
        try (Region region = Profiler.region("index book")) {
            String[] words = book.text().split(" ", -1);
            region.annotate("title", book.title()).annotate("words", words.length);
            int[] phrases = IntStream.range(2, words.length)
                    .map(end -> String.join(" ", Arrays.copyOfRange(words, end - 2, end + 1))
                            .hashCode())
                    .distinct()
                    .sorted()
                    .toArray();
            return new Index(book.title(), phrases);
        }
    }

    String title() {
        return title;
    }

    int size() {
        return phrases.length;
    }

    /** The share of the two books' phrases that both have. */
    double similarity(Index other) {
        int shared = 0;
        for (int mine = 0, theirs = 0; mine < size() && theirs < other.size(); ) {
            int order = Integer.compare(phrases[mine], other.phrases[theirs]);
            shared += order == 0 ? 1 : 0;
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
        }
        return (double) shared / (size() + other.size() - shared);
    }
}
