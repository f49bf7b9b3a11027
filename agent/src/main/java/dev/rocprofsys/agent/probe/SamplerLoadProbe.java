package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.weave.Probe;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Losses;

/**
 * Keeps a full heap from crashing the JVM while async-profiler loads, which does not check what {@code FindClass}
 * returns. After JDK 17 that allocates to find the class loader. Weaving this later is no cure, since a retransformation
 * that meets a full heap crashes too.
 */
public final class SamplerLoadProbe extends Probe {
    public SamplerLoadProbe(Losses losses) {
        super("stack samples safely on a full heap", losses);
        if (Runtime.version().feature() >= 21) {
            bootLoaderIfHeapIsFull("jdk/internal/loader/NativeLibraries.getFromClass(", new OnOurThreads());
        }
    }

    private final class OnOurThreads extends ProbeHook {
        @Override
        public boolean skips(Object error, Object thread) {
            return !(thread instanceof AgentThread);
        }

        @Override
        public long enter(Object error, Object thread) {
            return 0;
        }
    }
}
