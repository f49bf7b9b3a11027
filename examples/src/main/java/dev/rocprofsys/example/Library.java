package dev.rocprofsys.example;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Loads books with a thread for each shelf. They reach the caller through a queue of the program's own. */
final class Library {
    private static final int BOOKS_PER_SHELF = 16;
    private static final int WORDS = 18_000;
    private static final int WORDS_OF_THE_FIRST = 30 * WORDS;

    private record Shelf(String name, int firstBook, long latencyMillis) {}

    private static final List<Shelf> SHELVES = List.of(
            new Shelf("disk", 0, 2),
            new Shelf("cache", BOOKS_PER_SHELF, 0),
            new Shelf("network", 2 * BOOKS_PER_SHELF, 100));

    /** The link travels with the book, so that the trace has an arrow for each book, also where nobody had to wait. */
    private record Delivery(Book book, long link) {}

    private Library() {}

    static List<Book> load() throws InterruptedException {
        BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
        for (Shelf shelf : SHELVES) {
            new Thread(() -> read(shelf, deliveries), shelf.name() + " reader").start();
        }
        List<Book> books = new ArrayList<>();
        while (books.size() < SHELVES.size() * BOOKS_PER_SHELF) {
            Delivery delivery = deliveries.take();
            try (Region receive = Profiler.region("receive")) {
                Profiler.takeOver(delivery.link());
                books.add(delivery.book());
                Profiler.counter("books loaded", books.size());
            }
        }
        books.sort(Comparator.comparingInt(Book::number));
        return books;
    }

    /** The pause stands in for a disk or a network. */
    private static Book fetch(Shelf shelf, int number) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(shelf.latencyMillis()));
        return Book.write(number, number == 0 ? WORDS_OF_THE_FIRST : WORDS);
    }

    private static void read(Shelf shelf, BlockingQueue<Delivery> deliveries) {
        for (int number = shelf.firstBook(); number < shelf.firstBook() + BOOKS_PER_SHELF; number++) {
            try (Region read = Profiler.region("read")) {
                Book book = fetch(shelf, number);
                read.annotate("title", book.title())
                        .annotate("characters", book.text().length());
                deliveries.add(new Delivery(book, Profiler.handOff()));
            }
        }
    }
}
