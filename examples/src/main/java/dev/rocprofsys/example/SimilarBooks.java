package dev.rocprofsys.example;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ForkJoinPool;

/**
 * Finds the two most similar books of a library. Each phase is parallel in its own way, and two of them waste time in a
 * way that the trace shows at a glance: one slow shelf holds up "load", and one long book holds up "index". The report
 * names the shelf first, although it takes hardly any CPU time.
 */
public final class SimilarBooks {
    private SimilarBooks() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<Book> books;
        try (Region load = Profiler.region("load")) {
            books = Library.load();
            load.annotate("books", books.size());
        }

        List<Index> indexes;
        try (Region index = Profiler.region("index")) {
            indexes = books.parallelStream().map(Index::of).toList();
            index.annotate("phrases", indexes.stream().mapToLong(Index::size).sum());
        }

        ClosestPair.Match best;
        try (Region compare = Profiler.region("compare")) {
            best = ForkJoinPool.commonPool().invoke(new ClosestPair(indexes));
            compare.annotate("best", best.titles()).annotate("similarity", best.similarity());
        }

        try (Region archive = Profiler.region("archive")) {
            archive.annotate(
                    "compressed bytes",
                    Archiver.compressInChildProcess(books.get(0).text()));
        }

        System.out.println("The most similar of " + books.size() + " books: " + best.titles());
    }
}
