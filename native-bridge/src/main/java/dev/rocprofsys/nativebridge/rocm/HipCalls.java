package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Callback;
import com.sun.jna.Function;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Draws HIP's calls on the calling thread. Each has a hip_api_trace_data_t on the stack, which we fill in. */
final class HipCalls {
    private static final Pattern GIVES_WORK = Pattern.compile("Launch(?!HostFunc)|^hip(Drv)?Mem(cpy|set)");

    private static final int CORRELATION_ID = 0;

    // These count from the end of hip_api_data_t.
    private static final int PHASE_DATA = 8;
    private static final int PHASE_ENTER = 16;
    private static final int PHASE_EXIT = 24;

    /** What the runtime calls once it has stored the arguments, and when the call returns. */
    public interface Phase extends Callback {
        void invoke(int operation, long data);
    }

    private record Call(Name name, boolean givesWork, List<HipParameter> parameters) {}

    private final Tracer tracer;
    private final Timeline timeline;
    private final Function nameOfCall;
    private final int dataBytes;
    private final Launches launches;
    private final boolean wanted;
    private final Name category;
    private final long addParameters;
    private final long exit;
    private final Map<Integer, Call> calls = new ConcurrentHashMap<>();

    HipCalls(Tracer tracer, Timeline timeline, SharedLibrary library, int dataBytes, Launches launches, boolean wanted)
            throws NativeException {
        this.tracer = tracer;
        this.timeline = timeline;
        this.nameOfCall = library.function("hipApiName");
        this.dataBytes = dataBytes;
        this.launches = launches;
        this.wanted = wanted;
        this.category = timeline.name(Categories.ROCM_HIP_API);
        this.addParameters = guarded(this::addParameters);
        this.exit = guarded(this::exit);
    }

    void enter(int operation, long data) {
        // The runtime leaves these uninitialised, and JNA answers "wanted" for a callback that fails.
        long tail = data + dataBytes;
        RawMemory.put(tail + PHASE_ENTER, 0);
        RawMemory.put(tail + PHASE_EXIT, 0);
        RawMemory.put(data + CORRELATION_ID, 0);
        Recorder thread = wanted && tracer.isActive() ? timeline.thread() : null;
        if (thread == null || !thread.records(category)) {
            return;
        }
        Call call = callOf(operation);
        long now = System.nanoTime();
        thread.begin(category, call.name, now);
        if (call.givesWork) {
            long arrow = thread.newArrow();
            long id = launches.add(now, arrow);
            RawMemory.put(data + CORRELATION_ID, id);
            thread.arg(timeline.name("corr_id"), id).arrowOut(arrow);
        }
        RawMemory.put(tail + PHASE_DATA, thread.open());
        RawMemory.put(tail + PHASE_EXIT, exit);
        if (!call.parameters.isEmpty()) {
            RawMemory.put(tail + PHASE_ENTER, addParameters);
        }
    }

    private void addParameters(int operation, long data) {
        Recorder thread = timeline.thread();
        if (thread != null) {
            thread.amend(sliceOf(data));
            for (HipParameter parameter : callOf(operation).parameters) {
                parameter.addTo(thread, timeline.name(parameter.name()), data);
            }
            thread.commit();
        }
    }

    private void exit(int operation, long data) {
        Recorder thread = timeline.thread();
        if (thread != null) {
            thread.end(sliceOf(data));
        }
    }

    private int sliceOf(long data) {
        return (int) RawMemory.longAt(data + dataBytes + PHASE_DATA);
    }

    private Call callOf(int operation) {
        Call call = calls.get(operation);
        if (call == null) {
            String name = RawMemory.textAt(nameOfCall.invokeLong(new Object[] {operation}), "unknown");
            call = new Call(timeline.name(name), GIVES_WORK.matcher(name).find(), HipParameter.of(name));
            calls.put(operation, call);
        }
        return call;
    }

    private long guarded(Phase phase) {
        Phase guarded = (operation, data) -> {
            try {
                phase.invoke(operation, data);
            } catch (Throwable fault) {
                tracer.handle(fault);
            }
        };
        return Libc.functionPointer(guarded, HookedTracer.THREAD_NAME);
    }
}
