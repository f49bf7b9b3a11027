package dev.rocprofsys.nativebridge.ring;

import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.Pages;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.locks.LockSupport;

/**
 * A ring of records with many writers and one reader. A position counts the bytes written since the start. A record that
 * begins near the ring's end runs on into spare room behind it, so that none is ever split.
 *
 * <p>Pages go back to the kernel once they are read, so the ring takes only as much memory as waits in it.
 */
public final class RecordRing {
    // The words that writers share, each on a cache line of its own.
    static final int HEAD = 0;
    static final int LIMIT = 64;
    static final int DROPS = 128;
    static final int LAST_ID = 192;

    static final int MAX_RECORD_BYTES = 1 << 20;

    /** A multiple of every size of page. The shared words take the first of these blocks. */
    static final int BLOCK_BYTES = 1 << 16;

    /** A writer never blocks in the middle of a record, but the kernel may give its core to another thread. */
    private static final long PATIENCE_NANOS = 200_000_000;

    private static final VarHandle WORDS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());

    final long address;
    final int capacity;
    private final ByteBuffer memory;
    private long released;

    /** The capacity is a power of two, and at least {@link #MAX_RECORD_BYTES}. */
    public RecordRing(int capacity) throws NativeException {
        int bytes = BLOCK_BYTES + capacity + MAX_RECORD_BYTES;
        this.capacity = capacity;
        this.address = Pages.map(bytes);
        this.memory = new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.nativeOrder());
        WORDS.setVolatile(memory, LIMIT, (long) capacity);
    }

    /** The position after the last record that a writer has begun. */
    public long head() {
        return (long) WORDS.getVolatile(memory, HEAD);
    }

    /** How many records have found no room. */
    public long drops() {
        return (long) WORDS.getVolatile(memory, DROPS);
    }

    /** Waits for the record at a position below the head to be complete, and tells whether it is. */
    public boolean await(long position) {
        if (isComplete(position)) {
            return true;
        }
        long start = System.nanoTime();
        while (!isComplete(position) && System.nanoTime() - start < PATIENCE_NANOS) {
            LockSupport.parkNanos(50_000);
        }
        return isComplete(position);
    }

    /** The record must be complete, and is valid until it is released. */
    public NativeRecord recordAt(long position) {
        return new NativeRecord(memory, offsetOf(position), position);
    }

    /** Lets writers reuse the room before a position. */
    public void release(long position) {
        long end = position & -BLOCK_BYTES;
        while (released < end) {
            int start = (int) released & (capacity - 1);
            int bytes = (int) Math.min(end - released, capacity - start);
            // Zeros mark a record as incomplete, so they must be there before a writer is.
            Pages.clear(address + BLOCK_BYTES + start, bytes);
            released += bytes;
        }
        WORDS.setVolatile(memory, LIMIT, released + capacity);
    }

    /** Makes writers drop every later record. */
    public void close() {
        WORDS.setVolatile(memory, LIMIT, 0L);
        Pages.clear(address + BLOCK_BYTES, capacity);
    }

    private boolean isComplete(long position) {
        return (int) INTS.getAcquire(memory, offsetOf(position) + NativeRecord.SIZE) != 0;
    }

    private int offsetOf(long position) {
        return BLOCK_BYTES + ((int) position & (capacity - 1));
    }
}
