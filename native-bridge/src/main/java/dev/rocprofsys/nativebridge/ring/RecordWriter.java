package dev.rocprofsys.nativebridge.ring;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.runtime.Libc;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds code to a callback that appends a record to the ring. That code takes no lock, never waits and never enters the
 * JVM, so it is safe while native code holds a Java array, has an exception pending or outlives the JVM.
 */
public final class RecordWriter {
    private static final int MAX_TEXT_BYTES = 16 << 10;
    private static final int CLOCK_MONOTONIC = 1;
    private static final long GETTID = "aarch64".equals(System.getProperty("os.arch")) ? 178 : 186;

    private final RecordRing ring;
    private final long append;

    public RecordWriter(RecordRing ring) throws NativeException {
        this.ring = ring;
        this.append = appendFunction();
    }

    public void append(NativeRoutine f, int type, Value... words) {
        append(f, type, List.of(words), f.constant(ring.address), f.constant(0));
    }

    /** Also copies that many bytes from an address. */
    public void append(NativeRoutine f, int type, List<Value> words, Value address, Value bytes) {
        Value wordBytes = f.constant((long) words.size() * Long.BYTES);
        f.constant(append).call(f.constant(type), f.array(words), wordBytes, address, bytes);
    }

    /** Also copies a C string, which may be null. */
    public void appendText(NativeRoutine f, int type, List<Value> words, Value text) {
        Value length = f.variable(f.constant(0));
        f.when(text.isNot(0), () -> length.assign(f.callLibc("strnlen", text, f.constant(MAX_TEXT_BYTES))));
        List<Value> withLength = new ArrayList<>(words);
        withLength.add(length);
        append(f, type, withLength, text, length);
    }

    /** A number that no other callback gets, counting from 1. */
    public Value newId(NativeRoutine f) {
        return f.increment(f.constant(ring.address + RecordRing.LAST_ID));
    }

    /** {@code append(type, words, wordBytes, copied, copiedBytes)} */
    private long appendFunction() throws NativeException {
        NativeRoutine f = NativeRoutine.ofWords();
        Value wordBytes = f.argument(2);
        Value copiedBytes = f.argument(4);
        Value size =
                wordBytes.plus(copiedBytes).plus(NativeRecord.HEADER_BYTES + 7).and(-8);
        Value tid = threadId(f);
        Value time = now(f);

        Value record = reserve(f, size);
        Value body = record.plus(NativeRecord.HEADER_BYTES);
        f.callLibc("memcpy", body, f.argument(1), wordBytes);
        f.when(copiedBytes.isNot(0), () -> f.callLibc("memcpy", body.plus(wordBytes), f.argument(3), copiedBytes));
        record.putInt(NativeRecord.TYPE, f.argument(0));
        record.putWord(NativeRecord.TIME, time);
        record.putInt(NativeRecord.TID, tid);
        record.putInt(NativeRecord.DROPS, f.constant(ring.address).wordAt(RecordRing.DROPS));
        record.putInt(NativeRecord.SIZE, size);
        return f.install();
    }

    /** Returns the address of the room. If there is none, the routine counts a drop and returns. */
    private Value reserve(NativeRoutine f, Value size) {
        Value shared = f.constant(ring.address);
        Runnable drop = () -> f.returns(f.increment(shared.plus(RecordRing.DROPS)));
        f.when(f.constant(RecordRing.MAX_RECORD_BYTES).isBelow(size), drop);
        Value position = f.variable(f.constant(0));
        f.repeatUntil(() -> {
            position.assign(shared.wordAt(RecordRing.HEAD));
            Value end = position.plus(size);
            f.when(shared.wordAt(RecordRing.LIMIT).isBelow(end), drop);
            return shared.plus(RecordRing.HEAD)
                    .compareAndExchange(position, end)
                    .is(position);
        });
        return position.and(ring.capacity - 1).plus(ring.address + RecordRing.BLOCK_BYTES);
    }

    /** Only a thread's first callback makes a system call. */
    private static Value threadId(NativeRoutine f) throws NativeException {
        int[] created = new int[1];
        if (Libc.pthread_key_create(created, 0) != 0) {
            throw new NativeException("the process has used up its keys for thread-local data");
        }
        Value key = f.constant(created[0]);
        Value tid = f.variable(f.callLibc("pthread_getspecific", key));
        f.when(tid.is(0), () -> {
            tid.assign(f.callLibc("syscall", f.constant(GETTID)));
            f.callLibc("pthread_setspecific", key, tid);
        });
        return tid;
    }

    private static Value now(NativeRoutine f) {
        Value timespec = f.array(List.of(f.constant(0), f.constant(0)));
        f.callLibc("clock_gettime", f.constant(CLOCK_MONOTONIC), timespec);
        return timespec.wordAt(0).times(1_000_000_000).plus(timespec.wordAt(8));
    }
}
