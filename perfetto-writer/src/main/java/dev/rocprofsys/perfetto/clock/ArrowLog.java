package dev.rocprofsys.perfetto.clock;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Pairs the starts of arrows with their ends. A job has more of them than fit in memory, so they wait in a scratch file,
 * in bins by a hash of their id, and one bin at a time is paired.
 */
public final class ArrowLog implements Closeable {
    /** Takes an arrow between two traces. Each time is on its own trace's clock. */
    interface Visitor {
        void arrow(int from, long start, int to, long end);
    }

    private interface TipVisitor {
        void tip(long id, int trace, long time);
    }

    private static final long TRACE_BYTES_PER_BIN = 8 << 20;
    private static final int MAX_BINS = 2048;
    private static final int TIP_BYTES = 2 * Long.BYTES + Integer.BYTES;
    private static final int TIPS_PER_BLOCK = 800;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final FileChannel scratch;
    private final Bin[] starts;
    private final Bin[] ends;
    private final ByteBuffer block = newBlock();

    public ArrowLog(Path folder, long traceBytes) throws IOException {
        starts = new Bin[(int) Math.min(traceBytes / TRACE_BYTES_PER_BIN + 1, MAX_BINS)];
        ends = new Bin[starts.length];
        Arrays.setAll(starts, bin -> new Bin());
        Arrays.setAll(ends, bin -> new Bin());
        scratch = FileChannel.open(Files.createTempFile(folder, ".arrows", ".part"), READ, WRITE, DELETE_ON_CLOSE);
    }

    public void start(long id, int trace, long time) throws IOException {
        starts[binOf(id)].add(id, trace, time);
    }

    public void end(long id, int trace, long time) throws IOException {
        ends[binOf(id)].add(id, trace, time);
    }

    /** Visits the arrows that have both tips, in no particular order. */
    void forEach(Visitor visitor) throws IOException {
        Table table = new Table(Arrays.stream(starts).mapToInt(Bin::size).max().orElseThrow());
        for (int bin = 0; bin < starts.length; bin++) {
            table.clear();
            starts[bin].forEach(table::put);
            ends[bin].forEach((id, trace, time) -> table.pair(id, trace, time, visitor));
        }
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }

    private int binOf(long id) {
        return below(starts.length, id * SPREAD);
    }

    /** Scales the top of a hash, which is quicker than a remainder. */
    private static int below(int limit, long hash) {
        return (int) (((hash >>> Integer.SIZE) * limit) >>> Integer.SIZE);
    }

    private static ByteBuffer newBlock() {
        return ByteBuffer.allocate(TIPS_PER_BLOCK * TIP_BYTES).order(ByteOrder.nativeOrder());
    }

    private final class Bin {
        private final ByteBuffer newest = newBlock();
        private final List<Long> written = new ArrayList<>();

        void add(long id, int trace, long time) throws IOException {
            if (!newest.putLong(id).putInt(trace).putLong(time).hasRemaining()) {
                written.add(scratch.position());
                for (newest.flip(); newest.hasRemaining(); ) {
                    scratch.write(newest);
                }
                newest.clear();
            }
        }

        int size() {
            return written.size() * TIPS_PER_BLOCK + newest.position() / TIP_BYTES;
        }

        void forEach(TipVisitor visitor) throws IOException {
            for (long position : written) {
                for (block.clear(); block.hasRemaining(); ) {
                    if (scratch.read(block, position + block.position()) < 0) {
                        throw new EOFException("the scratch file has shrunk");
                    }
                }
                visit(block, visitor);
            }
            visit(newest, visitor);
        }

        private static void visit(ByteBuffer tips, TipVisitor visitor) {
            for (int at = 0; at < tips.position(); at += TIP_BYTES) {
                visitor.tip(
                        tips.getLong(at), tips.getInt(at + Long.BYTES), tips.getLong(at + Long.BYTES + Integer.BYTES));
            }
        }
    }

    /** One bin's starts by id. A slot is an id, a time, and the trace plus 1, side by side for one cache miss. */
    private static final class Table {
        private static final int SLOT = 3;

        private final long[] slots;
        private final int capacity;

        Table(int size) {
            capacity = size + size / 2 + 1;
            slots = new long[SLOT * capacity];
        }

        void clear() {
            Arrays.fill(slots, 0);
        }

        void put(long id, int trace, long time) {
            int slot = slotOf(id);
            if (slots[slot + 2] == 0) {
                slots[slot] = id;
                slots[slot + 1] = time;
                slots[slot + 2] = trace + 1L;
            }
        }

        void pair(long id, int trace, long time, Visitor visitor) {
            int slot = slotOf(id);
            int from = (int) slots[slot + 2] - 1;
            if (from >= 0 && from != trace) {
                visitor.arrow(from, slots[slot + 1], trace, time);
            }
        }

        private int slotOf(long id) {
            // A second round, since the ids of a bin agree in the top of the first.
            long hash = Long.rotateLeft(id * SPREAD, Integer.SIZE) * SPREAD;
            int slot = SLOT * below(capacity, hash);
            while (slots[slot + 2] != 0 && slots[slot] != id) {
                slot = slot + SLOT == slots.length ? 0 : slot + SLOT;
            }
            return slot;
        }
    }
}
