package dev.rocprofsys.analysis.numbers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Memory beside the heap, which the operating system may write to disk. Each region is a temporary file that is deleted
 * at once, so its space comes back when its buffers are collected or the process ends.
 */
final class ScratchFile {
    private static final int REGION_BYTES = 64 << 20;

    private static final Deque<LongBuffer> FREE = new ArrayDeque<>();

    private static LongBuffer region = LongBuffer.allocate(0);

    private ScratchFile() {}

    /** Whether a third of the heap is in use. The rest is left to names, stacks and the collector. */
    static boolean isNeeded() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 3;
    }

    /** The first write to a page of the file is slow, so a list that is done with its pages passes them on. */
    static synchronized void giveBack(LongBuffer page) {
        FREE.add(page);
    }

    /** Returns that many zeros. The count is always the same. */
    static synchronized LongBuffer take(int count) {
        LongBuffer used = FREE.poll();
        if (used != null) {
            return used.put(0, new long[count]);
        } else if (region.remaining() < count) {
            region = newRegion();
        }
        int start = region.position();
        region.position(start + count);
        return region.slice(start, count);
    }

    private static LongBuffer newRegion() {
        try {
            Path file = Files.createTempFile("rocprofsys-report", null);
            try (FileChannel channel = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
                // A write to a mapped page of a full disk fails with an InternalError, which explains nothing.
                if (file.resolveSibling("").toFile().getUsableSpace() < 2L * REGION_BYTES) {
                    throw new IOException("the disk is full");
                }
                return channel.map(FileChannel.MapMode.READ_WRITE, 0, REGION_BYTES)
                        .order(ByteOrder.nativeOrder())
                        .asLongBuffer();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(new IOException(
                    "The trace needs a larger heap (-Xmx), or room in " + System.getProperty("java.io.tmpdir")
                            + " (-Djava.io.tmpdir): " + e.getMessage(),
                    e));
        }
    }
}
