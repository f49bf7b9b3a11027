package dev.rocprofsys.perfetto;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The trace on disk, which is loadable at every moment.
 *
 * <p>To drop its oldest part without a pause for copying, it has successors: hidden files that start later and get
 * the same packets. When the trace is full, the oldest successor is renamed over it.
 */
final class TraceFile implements Closeable {
    private final Path path;
    private final Deque<Part> successors = new ArrayDeque<>();
    private Part current;
    private int successorsMade;
    private @Nullable Replacement replacement;

    TraceFile(Path path) throws IOException {
        this.path = path;
        this.current = new Part(path, 0);
    }

    long size() {
        return current.size;
    }

    boolean hasSuccessor() {
        return !successors.isEmpty();
    }

    void append(byte[] packets, int length) throws IOException {
        completeReplacement(false);
        current.append(packets, length);
        for (Part successor : successors) {
            successor.append(packets, length);
        }
    }

    /** Starts a successor, which lacks {@code eventsBefore} events. */
    void startSuccessor(long eventsBefore) throws IOException {
        Path hidden = path.resolveSibling("." + path.getFileName() + "." + successorsMade++ % 4 + ".part");
        successors.add(new Part(hidden, eventsBefore));
    }

    /** Writes what only the newest successor needs, because the older files have it already. */
    void appendToNewest(byte[] packets, int length) throws IOException {
        successors.getLast().append(packets, length);
    }

    /** Replaces the trace with its oldest successor, and returns how many more events it now lacks. */
    long dropOldestPart() throws IOException {
        Part next = successors.getFirst();
        completeReplacement(true);
        Part dropped = current;
        Replacement started = new Replacement(next.path, path, dropped.file);
        started.start();
        replacement = started;
        current = successors.removeFirst();
        return next.eventsBefore - dropped.eventsBefore;
    }

    private void completeReplacement(boolean waits) throws IOException {
        if (replacement != null) {
            replacement.complete(waits);
        }
    }

    @Override
    public void close() throws IOException {
        current.file.close();
        for (Part successor : successors) {
            successor.file.close();
            Files.deleteIfExists(successor.path);
        }
        completeReplacement(true);
    }

    private static final class Part {
        final Path path;
        final long eventsBefore;

        // Not a channel, which an interrupt from the application would close.
        final RandomAccessFile file;

        long size;

        Part(Path path, long eventsBefore) throws IOException {
            this.path = path;
            this.eventsBefore = eventsBefore;
            this.file = new RandomAccessFile(path.toFile(), "rw");
            if (file.length() > 0) {
                file.setLength(0);
            }
        }

        void append(byte[] packets, int length) throws IOException {
            try {
                file.write(packets, 0, length);
            } catch (IOException e) {
                // A full disk leaves half a packet.
                file.setLength(size);
                throw e;
            }
            size += length;
        }
    }
}
