package dev.rocprofsys.nativebridge.perf;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.perf.PerfCalls.Reading;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts one event in all threads of this process. The kernel counts by thread, so each that exists gets a counter,
 * and later ones inherit that of their starter.
 */
final class ProcessCounter {
    private static final int ATTEMPTS = 5;
    private static final long CALLING_THREAD = 0;

    private final PerfCalls calls;
    private final PerfEvent event;
    private final long flags;
    private final Map<Integer, Reading> lastByDescriptor = new HashMap<>();
    private double total;

    ProcessCounter(PerfCalls calls, PerfEvent event) throws NativeException {
        this.calls = calls;
        this.event = event;
        this.flags = bestFlags();
        // A thread that starts meanwhile may or may not have inherited a counter, and nothing tells which.
        for (int attempt = 1; ; attempt++) {
            Set<String> threads = threads();
            openIn(threads);
            if (attempt == ATTEMPTS || threads.containsAll(threads())) {
                return;
            }
            close();
        }
    }

    boolean includesKernel() {
        return (flags & PerfCalls.USER_MODE_ONLY) == 0;
    }

    /** The count so far, scaled up for the time that the event had no register. */
    double read() throws NativeException {
        for (Map.Entry<Integer, Reading> last : lastByDescriptor.entrySet()) {
            Reading now = calls.read(last.getKey());
            if (now.runningNanos() > last.getValue().runningNanos()) {
                total += estimate(last.getValue(), now);
                last.setValue(now);
            }
        }
        return total;
    }

    void close() {
        lastByDescriptor.keySet().forEach(calls::close);
        lastByDescriptor.clear();
    }

    static double estimate(Reading from, Reading to) {
        double share = (double) (to.runningNanos() - from.runningNanos()) / (to.enabledNanos() - from.enabledNanos());
        return Math.rint((to.count() - from.count()) / Math.min(1, share));
    }

    /** Most users may not watch the kernel, and Linux before 5.13 cannot keep child processes out. */
    private long bestFlags() throws NativeException {
        List<Long> choices = new ArrayList<>();
        for (long reach : List.of(PerfCalls.INHERIT | PerfCalls.NOT_IN_CHILD_PROCESSES, PerfCalls.INHERIT)) {
            choices.add(reach);
            if (!event.needsKernel()) {
                choices.add(reach | PerfCalls.USER_MODE_ONLY);
            }
        }
        int result = 0;
        for (long choice : choices) {
            result = calls.open(event, CALLING_THREAD, choice);
            if (result >= 0) {
                calls.close(result);
                return choice;
            }
        }
        throw failure(-result);
    }

    private void openIn(Set<String> threads) throws NativeException {
        for (String tid : threads) {
            int result = calls.open(event, Long.parseLong(tid), flags);
            if (result >= 0) {
                lastByDescriptor.put(result, Reading.ZERO);
            } else if (-result != PerfCalls.ESRCH) {
                close();
                throw failure(-result);
            }
        }
    }

    private NativeException failure(int error) {
        return new NativeException(
                switch (error) {
                    case PerfCalls.ENOENT, PerfCalls.ENODEV, PerfCalls.EINVAL, PerfCalls.EOPNOTSUPP ->
                        "this machine does not have it";
                    case PerfCalls.EACCES, PerfCalls.EPERM ->
                        "not permitted; it needs CAP_PERFMON, or kernel.perf_event_paranoid of at most "
                                + (event.needsKernel() ? 1 : 2);
                    default -> "perf_event_open failed: " + calls.describe(error);
                });
    }

    private static Set<String> threads() throws NativeException {
        String[] tids = new File("/proc/self/task").list();
        if (tids == null) {
            throw new NativeException("cannot list /proc/self/task");
        }
        return Set.copyOf(List.of(tids));
    }
}
