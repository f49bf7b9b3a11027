package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.Name;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records the API's calls. A region's token holds the thread's key, the slice's handle, and in its low 16 bits a place
 * in the API's cache of handles, which neighbouring threads and depths do not share.
 */
public final class TracingApi extends ApiListener {
    private static final int SLOTS_PER_THREAD = 512;
    private static final int MAX_ANNOTATIONS = 64;

    private final Threads threads;
    private final Buffers buffers;
    private final Names names;
    private final Name user;

    public TracingApi(Threads threads) {
        this.threads = threads;
        this.buffers = threads.buffers();
        this.names = buffers.names();
        this.user = names.of(Categories.USER);
    }

    @Override
    protected long begin(@Nullable String category, String name) {
        ThreadState state = stateIfRecording();
        if (state == null) {
            return 0;
        }
        int slice =
                state.recorder.open(category == null || category.isEmpty() ? user : names.of(category), names.of(name));
        return slice == Recorder.NO_SLICE ? 0 : token(state.key(), slice);
    }

    @Override
    protected void end(long token) {
        // The clock comes first. It waits for all earlier loads, and these can overlap with what follows.
        long now = System.nanoTime();
        ThreadState state = threads.current();
        if (state != null && state.key() == keyOf(token)) {
            state.recorder.end(sliceOf(token), now);
            return;
        }
        ThreadState owner = threads.withKey(keyOf(token));
        if (owner != null) {
            owner.recorder.endFromAnotherThread(sliceOf(token));
        }
    }

    @Override
    protected Annotator annotations(long token) {
        ThreadState state = threads.current();
        return state != null && state.key() == keyOf(token)
                ? state.annotator(names).of(sliceOf(token))
                : Annotator.IGNORING;
    }

    /** Also while paused: the pop of this push must not end an outer region of the same name. */
    @Override
    protected void push(String name) {
        ThreadState state = threads.current();
        if (state != null) {
            state.pushedRegions().forgetEnded();
            state.pushedRegions().push(name, state.recorder.open(user, names.of(name)));
        }
    }

    @Override
    protected void pop(String name) {
        ThreadState state = threads.current();
        if (state != null) {
            state.pushedRegions().pop(name);
        }
    }

    @Override
    protected void mark(String name) {
        ThreadState state = stateIfRecording();
        if (state != null) {
            state.recorder.instant(user, names.of(name)).commit();
        }
    }

    @Override
    protected void counter(String name, double value) {
        ThreadState state = stateIfRecording();
        if (state != null) {
            state.recorder.counter(user, names.of(name), names.of(""), System.nanoTime(), value);
        }
    }

    @Override
    protected long handOff() {
        ThreadState state = stateIfRecording();
        if (state == null) {
            return Recorder.NO_ARROW;
        }
        long link = state.recorder.newArrow();
        return state.recorder
                        .instant(user, names.of(EventNames.HAND_OFF))
                        .arrowOut(link)
                        .commit()
                ? link
                : Recorder.NO_ARROW;
    }

    @Override
    protected void takeOver(long link) {
        ThreadState state = link == Recorder.NO_ARROW ? null : stateIfRecording();
        if (state != null) {
            state.recorder
                    .instant(user, names.of(EventNames.TAKE_OVER))
                    .arrowIn(link)
                    .commit();
        }
    }

    @Override
    protected void progress(String name, @Nullable Map<String, ?> annotations) {
        ThreadState state = stateIfRecording();
        if (state == null) {
            return;
        }
        // Copied first: the map is the application's code, which may record events of its own.
        Map<String, Object> values = annotations == null || annotations.isEmpty() ? Map.of() : plain(annotations);
        Recorder event = state.recorder.instant(names.of(Categories.CAUSAL), names.of(name));
        if (!values.isEmpty()) {
            values.forEach((key, value) -> Annotator.add(event, names.of(key), value));
        }
        event.commit();
    }

    @Override
    protected void traceProcess(boolean on) {
        buffers.setPaused(!on);
    }

    @Override
    protected void traceThread(boolean on) {
        ThreadState state = threads.current();
        if (state != null) {
            state.recorder.setPaused(!on);
        }
    }

    @Override
    protected void failed(Throwable fault) {
        buffers.losses().noteFault("some calls of the API", fault);
    }

    private @Nullable ThreadState stateIfRecording() {
        return buffers.isRecording() ? threads.current() : null;
    }

    private static Map<String, Object> plain(Map<String, ?> annotations) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Map.Entry<String, ?> entry : annotations.entrySet()) {
            if (values.size() == MAX_ANNOTATIONS) {
                break;
            }
            if (ApiCalls.isGiven(entry.getKey())) {
                values.put(entry.getKey(), Annotator.plain(entry.getValue()));
            }
        }
        return values;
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
