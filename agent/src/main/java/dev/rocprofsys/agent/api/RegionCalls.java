package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * The API's regions. A token holds the thread's key, the slice's handle, and in its low 16 bits a place in the API's
 * cache of handles, which neighbouring threads and depths do not share.
 */
final class RegionCalls extends Calls {
    private static final int SLOTS_PER_THREAD = 512;

    RegionCalls(Threads threads) {
        super(threads);
    }

    long begin(@Nullable String category, String name) {
        try {
            ThreadState state = stateFor(name);
            if (state == null) {
                return 0;
            }
            int slice = state.recorder.open(
                    category == null || category.isEmpty() ? user : names.of(category), names.of(name));
            return slice == Recorder.NO_SLICE ? 0 : token(state.key(), slice);
        } catch (Throwable fault) {
            handle(fault);
            return 0;
        }
    }

    void end(long token) {
        try {
            // The clock comes first. It waits for all earlier loads, and these can overlap with what follows.
            long now = System.nanoTime();
            ThreadState state = threads.current();
            if (state != null && state.key() == keyOf(token)) {
                state.recorder.end(sliceOf(token), now);
            } else {
                endOnOwner(token);
            }
        } catch (Throwable fault) {
            handle(fault);
        }
    }

    Annotator annotations(long token) {
        try {
            ThreadState state = threads.current();
            if (state != null && state.key() == keyOf(token)) {
                return state.annotator(names).of(sliceOf(token));
            }
        } catch (Throwable fault) {
            handle(fault);
        }
        return Annotator.IGNORING;
    }

    void push(String name) {
        try {
            // Also while paused: the pop of this push must not end an outer region of the same name.
            ThreadState state = isGiven(name) ? threads.current() : null;
            if (state != null) {
                state.pushedRegions().forgetEnded();
                state.pushedRegions().push(name, state.recorder.open(user, names.of(name)));
            }
        } catch (Throwable fault) {
            handle(fault);
        }
    }

    void pop(String name) {
        try {
            ThreadState state = isGiven(name) ? threads.current() : null;
            if (state != null) {
                state.pushedRegions().pop(name);
            }
        } catch (Throwable fault) {
            handle(fault);
        }
    }

    private void endOnOwner(long token) {
        ThreadState owner = threads.withKey(keyOf(token));
        if (owner != null) {
            owner.recorder.endFromAnotherThread(sliceOf(token));
        }
    }

    private static long token(int key, int slice) {
        return (long) key << Integer.SIZE | (long) slice << Character.SIZE | (char) (key * SLOTS_PER_THREAD + slice);
    }

    private static int keyOf(long token) {
        return (int) (token >>> Integer.SIZE);
    }

    private static int sliceOf(long token) {
        return (char) (token >>> Character.SIZE);
    }
}
