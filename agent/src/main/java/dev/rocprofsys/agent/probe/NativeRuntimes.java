package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.HaltEvents;
import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.Recording;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.ompt.Ompt;
import dev.rocprofsys.nativebridge.rocm.Hip;
import dev.rocprofsys.nativebridge.rocm.Roctx;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.ArrayList;
import java.util.List;

/**
 * HIP, roctx and OpenMP, which call the agent from native code. They must stop that before the JVM goes, or their exit
 * handlers hang. The finalizer sees to it, except after {@link Runtime#halt}, which is why that has a hook.
 */
public final class NativeRuntimes extends HaltEvents {
    private final List<Tracer> tracers = new ArrayList<>();

    private NativeRuntimes(Recording recording, Threads threads) {
        Timeline timeline = timeline(recording, threads);
        List<String> domains = recording.configuration().get(Settings.ROCM_DOMAINS);

        if (recording.configuration().get(Settings.USE_NATIVE_OMPT)) {
            tracers.add(new Ompt(timeline));
        }
        if (domains.contains("marker_api")) {
            tracers.add(new Roctx(timeline));
        }
        if (!List.of("marker_api").containsAll(domains)) {
            tracers.add(new Hip(timeline, domains));
        }
    }

    /** Returns once the runtimes are hooked, since the program's first call may come at once. */
    public static Hook start(Recording recording, Threads threads) {
        NativeRuntimes runtimes = new NativeRuntimes(recording, threads);
        runtimes.tracers.forEach(Tracer::start);
        return runtimes;
    }

    static Timeline timeline(Recording recording, Threads threads) {
        return new Timeline(recording, () -> {
            ThreadState state = threads.current();
            return state == null ? null : state.recorder;
        });
    }

    @Override
    public void halting() {
        tracers.forEach(Tracer::detach);
    }
}
