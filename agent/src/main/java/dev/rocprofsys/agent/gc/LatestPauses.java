package dev.rocprofsys.agent.gc;

import dev.rocprofsys.agent.internals.PerfCounters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the latest pause of each collector from the JVM's counters. */
final class LatestPauses {
    private static final String NO_CAUSE = "No GC";
    private static final String G1_CONCURRENT = "G1 Concurrent GC";
    private static final int MAX_COLLECTORS = 3;

    /** A young and a full collection this close together are one operation, with one cause. */
    private static final long SAME_OPERATION_NANOS = 1_000_000;

    /** The names that the collectors' MXBeans have. Shenandoah's counters mix pauses with concurrent phases. */
    private static final Map<String, String> COLLECTORS = Map.of(
            "G1 young collection pauses", "G1 Young Generation",
            "G1 full collection pauses", "G1 Old Generation",
            "G1 concurrent cycle pauses", G1_CONCURRENT,
            "Parallel young collection pauses", "PS Scavenge",
            "Parallel full collection pauses", "PS MarkSweep",
            "Serial young collection pauses", "Copy",
            "Serial full collection pauses", "MarkSweepCompact",
            "Z concurrent cycle pauses", "ZGC Pauses",
            "ZGC minor collection pauses", "ZGC Minor Pauses",
            "ZGC major collection pauses", "ZGC Major Pauses");

    private final PerfCounters counters;

    LatestPauses(PerfCounters counters) {
        this.counters = counters;
    }

    List<Pause> read() {
        while (true) {
            List<Pause> pauses = readOnce();
            // A pause may have stopped this thread between two counters.
            if (count(pauses) == count(readOnce())) {
                return withCause(pauses);
            }
        }
    }

    private List<Pause> readOnce() {
        List<Pause> pauses = new ArrayList<>();
        String cause = counters.text("sun.gc.cause");
        for (int i = 0; i < MAX_COLLECTORS; i++) {
            String prefix = "sun.gc.collector." + i + ".";
            String collector = COLLECTORS.get(counters.text(prefix + "name"));
            long number = counters.number(prefix + "invocations");
            if (collector != null && number > 0) {
                pauses.add(new Pause(
                        collector,
                        number,
                        // The first is set for as long as a concurrent cycle runs.
                        cause.equals(NO_CAUSE) ? counters.text("sun.gc.lastCause") : cause,
                        counters.nanoTime(prefix + "lastEntryTime"),
                        counters.nanoTime(prefix + "lastExitTime"),
                        true,
                        counters.nanos(prefix + "time")));
            }
        }
        return pauses;
    }

    /** The JVM keeps one cause, that of the latest operation. */
    private static List<Pause> withCause(List<Pause> pauses) {
        List<Pause> explained = new ArrayList<>();
        for (Pause pause : pauses) {
            if (pause.collector().equals(G1_CONCURRENT)) {
                explained.add(pause.because(NO_CAUSE));
            } else {
                explained.add(isOfLatestOperation(pause, pauses) ? pause : pause.because("unknown"));
            }
        }
        return explained;
    }

    private static boolean isOfLatestOperation(Pause pause, List<Pause> all) {
        for (Pause other : all) {
            if (other.begin() - pause.end() > SAME_OPERATION_NANOS
                    && !other.collector().equals(G1_CONCURRENT)) {
                return false;
            }
        }
        return true;
    }

    private static long count(List<Pause> pauses) {
        long count = 0;
        for (Pause pause : pauses) {
            count += pause.number();
        }
        return count;
    }
}
