package dev.rocprofsys.nativebridge.perf;

import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.counter.Counters;
import dev.rocprofsys.core.counter.Schedule;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.recording.Recording;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.nativebridge.NativeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** The thread that samples the counters in {@code PAPI_EVENTS}. One that fails costs a line, and stops no other. */
public final class CpuCounterSampler extends AgentThread {
    private record Open(String name, String track, String unit, ProcessCounter counter) {}

    private final Recording recording;
    private final List<Open> open = new ArrayList<>();

    private CpuCounterSampler(Recording recording) {
        super("CPU counters");
        this.recording = recording;
    }

    public static void start(Recording recording) {
        new CpuCounterSampler(recording).start();
    }

    @Override
    public void run() {
        try {
            Schedule schedule = new Schedule(recording);
            recording.add(schedule);
            openAll(new PerfCalls());
            if (!open.isEmpty()) {
                Counters counters = new Counters(recording.buffers());
                schedule.repeat(() -> open.removeIf(event -> !sample(event, counters)));
            }
        } catch (NativeException e) {
            recording.losses().disable("CPU counters", String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            recording.losses().disable("CPU counters", e.toString());
        } finally {
            open.forEach(event -> event.counter.close());
        }
    }

    private void openAll(PerfCalls calls) {
        Map<String, String> modes = new LinkedHashMap<>();
        for (String name : new LinkedHashSet<>(recording.configuration().get(Settings.PAPI_EVENTS))) {
            try {
                PerfEvent event = PerfEvent.named(name);
                ProcessCounter counter = new ProcessCounter(calls, event);
                open.add(new Open(name, "CPU " + name + " (S)", event.unit(), counter));
                modes.put(name, counter.includesKernel() ? "user and kernel" : "user");
            } catch (NativeException e) {
                disable(name, e);
            }
        }
        recording.describe("cpu_counters", modes);
    }

    private boolean sample(Open event, Counters counters) {
        try {
            counters.record(Categories.THREAD_HARDWARE_COUNTER, event.track, event.unit, event.counter.read());
            return true;
        } catch (NativeException e) {
            event.counter.close();
            disable(event.name, e);
            return false;
        }
    }

    private void disable(String name, NativeException reason) {
        recording.losses().disable("CPU counter " + name, String.valueOf(reason.getMessage()));
    }
}
