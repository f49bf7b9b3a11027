package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.agent.stack.Samples;
import dev.rocprofsys.core.recording.Recording;
import java.lang.instrument.Instrumentation;
import java.util.Optional;

/** The way into this package, and its only class that loads without the {@code jdk.jfr} module. */
public final class FlightEvents {
    /** Completes "Not recording ...". */
    static final String FEATURE = "events from Flight Recorder";

    private FlightEvents() {}

    /** Returns once events are being recorded, so that those early in {@code main} are not missed. */
    public static void start(Recording recording, Instrumentation instrumentation) {
        if (open(recording, instrumentation)) {
            new FlightReader(recording).startAndAwait();
        }
    }

    /** Takes stack samples, in a recording of their own, since the need for it shows only later. */
    public static void sample(Recording recording, Instrumentation instrumentation, Samples samples) {
        if (open(recording, instrumentation)) {
            SampledStacks.start(recording, samples);
        }
    }

    private static boolean open(Recording recording, Instrumentation instrumentation) {
        Optional<Module> jfr = ModuleLayer.boot().findModule("jdk.jfr");
        if (jfr.isEmpty()) {
            recording.losses().disable(FEATURE, "this JVM runs without the jdk.jfr module");
            return false;
        }
        JfrInternals.open(jfr.get(), instrumentation);
        return true;
    }
}
