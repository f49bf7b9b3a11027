package dev.rocprofsys.nativebridge.ompt;

import com.sun.jna.Callback;
import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Offers itself as the OpenMP tool. A runtime looks for one just once, when the program first uses it. */
public final class Ompt extends Tracer {
    private static final String THREAD_NAME = "OpenMP worker";

    /** ompt_start_tool */
    public interface StartTool extends Callback {
        long invoke(int openMpVersion, long runtimeVersion);
    }

    /** ompt_initialize_t */
    public interface Initialize extends Callback {
        int invoke(long lookup, int initialDevice, long toolData);
    }

    /** Function pointers by event. */
    private final Map<Integer, Long> callbacks = new HashMap<>();

    /** Each runtime's ompt_set_callback. Libraries may bring one runtime each. */
    private final List<Function> runtimes = new CopyOnWriteArrayList<>();

    private volatile String version = "";
    private long idle;
    private long tool;

    public Ompt(Timeline timeline) {
        super("native OpenMP", timeline);
    }

    @Override
    protected void attach() throws NativeException {
        new OmptEvents(this, timeline)
                .callbacks()
                .forEach((event, callback) -> callbacks.put(event, Libc.functionPointer(callback, THREAD_NAME)));
        idle = Libc.idleFunction();
        // An ompt_start_tool_result_t. Its finalizer runs when there is no JVM left to call.
        tool = RawMemory.copyOf(Libc.functionPointer((Initialize) this::initialize, THREAD_NAME), idle, 0);
        OneSymbolLibrary.publish("ompt_start_tool", Libc.functionPointer((StartTool) this::startTool, THREAD_NAME));
    }

    @Override
    public void detach() {
        for (Function setCallback : runtimes) {
            // Not null: another thread may be between the runtime's test of a callback and its call.
            callbacks.keySet().forEach(event -> setCallback.invokeInt(new Object[] {event, idle}));
        }
    }

    @Override
    public void windDown() {
        detach();
        if (isActive() && runtimes.isEmpty()) {
            disable("no OpenMP runtime asked for a tool. GCC's libgomp never does; name libomp.so.5 in LD_PRELOAD");
        }
    }

    private long startTool(int openMpVersion, long runtimeVersion) {
        try {
            version = RawMemory.textAt(runtimeVersion, String.valueOf(openMpVersion));
            return isActive() ? tool : 0;
        } catch (Throwable fault) {
            handle(fault);
            return 0;
        }
    }

    private int initialize(long lookup, int initialDevice, long toolData) {
        try {
            Pointer found = Function.getFunction(new Pointer(lookup)).invokePointer(new Object[] {"ompt_set_callback"});
            if (found == null) {
                disable(version + " has no ompt_set_callback");
                return 0;
            }
            String library = Libc.libraryAt(lookup);
            Libc.pinIfLoaded(library);
            timeline.recording().describe("openmp", Map.of("library", library, "version", version));
            Function setCallback = Function.getFunction(found);
            runtimes.add(setCallback);
            callbacks.forEach((event, callback) -> setCallback.invokeInt(new Object[] {event, callback}));
            return 1;
        } catch (Throwable fault) {
            handle(fault);
            return 0;
        }
    }
}
