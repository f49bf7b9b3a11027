package dev.rocprofsys.e2e;

import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** With one carrier, a hook that blocked it would stop every virtual thread. */
@EnabledForJreRange(min = JRE.JAVA_21)
class SingleCarrierIT extends VirtualThreadIT {
    @Override
    Jvm configure(Jvm jvm) {
        return super.configure(jvm)
                .set("trace_thread_locks", "on")
                .options("-Djdk.virtualThreadScheduler.parallelism=1", "-Djdk.virtualThreadScheduler.maxPoolSize=1");
    }
}
