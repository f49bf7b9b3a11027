package dev.rocprofsys.nativebridge.tracing;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.ompt.Ompt;
import dev.rocprofsys.nativebridge.rocm.HipHook;
import dev.rocprofsys.nativebridge.rocm.RocmDomain;
import dev.rocprofsys.nativebridge.rocm.RoctxHook;
import dev.rocprofsys.nativebridge.rocprofiler.SdkTracer;
import java.util.Set;

/** The tracing of ROCm and native OpenMP, which call back from native code. */
public final class NativeTracing {
    private final Recording recording;
    private final MergingSink sink;

    public NativeTracing(Recording recording) {
        this.recording = recording;
        this.sink = new MergingSink(recording);
    }

    /** Returns the sink that the recording must use in place of the given one. */
    public Sink before(Sink next) {
        return sink.before(next);
    }

    /** Returns once the runtimes are hooked, since the program's first call may come at once. */
    public void start() {
        Configuration configuration = recording.configuration();
        if (configuration.get(Settings.USE_NATIVE_OMPT) && recording.wants(Categories.OMPT)) {
            new Ompt(sink).start();
        }
        Set<RocmDomain> domains = RocmDomain.wantedBy(configuration);
        boolean counters = !configuration.get(Settings.ROCM_EVENTS).isEmpty()
                || !configuration.get(Settings.GPU_PERF_COUNTERS).isEmpty();
        if (!domains.isEmpty() || counters) {
            startRocm(domains, counters);
        }
    }

    private void startRocm(Set<RocmDomain> domains, boolean counters) {
        SdkTracer sdk = new SdkTracer(sink, domains);
        sdk.start();
        if (sdk.isActive() && domains.contains(RocmDomain.MARKERS)) {
            new RoctxHook(sink, sdk.isMissing()).start();
        }
        if (!sdk.isMissing()) {
            return;
        }
        if (!Set.of(RocmDomain.MARKERS, RocmDomain.RCCL_CALLS).containsAll(domains)) {
            new HipHook(sink, domains).start();
        }
        String reason = "they need rocprofiler-sdk 1, from ROCm 7 or later; set ROCM_PATH if it is installed";
        if (domains.contains(RocmDomain.RCCL_CALLS)) {
            recording.losses().disable("RCCL calls", reason);
        }
        if (counters) {
            recording.losses().disable("GPU hardware counters", reason);
        }
    }
}
