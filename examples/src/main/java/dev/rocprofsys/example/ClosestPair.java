package dev.rocprofsys.example;

import java.util.List;
import java.util.concurrent.RecursiveTask;

/** Compares each book of a range with all the books before it. It needs no call of the API to show in the trace. */
final class ClosestPair extends RecursiveTask<ClosestPair.Match> {
    private static final int BOOKS_PER_TASK = 3;

    record Match(String titles, double similarity) {
        static final Match NONE = new Match("none", 0);

        Match orBetter(Match other) {
            return other.similarity > similarity ? other : this;
        }
    }

    private final List<Index> books;
    private final int from;
    private final int to;

    ClosestPair(List<Index> books) {
        this(books, 0, books.size());
    }

    private ClosestPair(List<Index> books, int from, int to) {
        this.books = books;
        this.from = from;
        this.to = to;
    }

    @Override
    protected Match compute() {
        if (to - from <= BOOKS_PER_TASK) {
            return compareAll();
        }
        int middle = (from + to) / 2;
        ClosestPair upper = new ClosestPair(books, middle, to);
        upper.fork();
        return new ClosestPair(books, from, middle).compute().orBetter(upper.join());
    }

    private Match compareAll() {
        Match best = Match.NONE;
        for (int i = from; i < to; i++) {
            Index book = books.get(i);
            for (Index earlier : books.subList(0, i)) {
                best = best.orBetter(new Match(earlier.title() + " and " + book.title(), earlier.similarity(book)));
            }
        }
        return best;
    }
}
