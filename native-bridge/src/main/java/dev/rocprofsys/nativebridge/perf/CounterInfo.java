package dev.rocprofsys.nativebridge.perf;

import dev.rocprofsys.nativebridge.NativeException;
import java.util.ArrayList;
import java.util.List;

/**
 * A counter that {@code PAPI_EVENTS} can name.
 *
 * @param obstacle why this user cannot count it on this machine, or empty
 */
public record CounterInfo(List<String> names, String obstacle) {
    /** Opens each as the sampler would. */
    public static List<CounterInfo> tryAll() {
        List<CounterInfo> counters = new ArrayList<>();
        PerfEvent.namesByEvent().forEach((event, names) -> counters.add(new CounterInfo(names, obstacleTo(event))));
        return counters;
    }

    private static String obstacleTo(PerfEvent event) {
        try {
            new ProcessCounter(new PerfCalls(), event).close();
            return "";
        } catch (NativeException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
