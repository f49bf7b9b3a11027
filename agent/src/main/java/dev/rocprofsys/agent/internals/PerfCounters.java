package dev.rocprofsys.agent.internals;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** The live counters that {@code jstat} shows. The JDK's own reader is private to modules that may be absent. */
public final class PerfCounters {
    private static final String PACKAGE = "jdk.internal.perf";

    // Offsets in the header, and then in an entry.
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRY_COUNT = 28;
    private static final int NAME_OFFSET = 4;
    private static final int DATA_OFFSET = 16;

    private final Map<String, Integer> positions = new HashMap<>();
    private final ByteBuffer memory;
    private final double nanosPerTick;
    private final long nanoTimeOfTickZero;

    /** There are no counters under {@code -XX:-UsePerfData}. */
    public PerfCounters() throws ReflectiveOperationException {
        JdkInternals.exportToAgent(Object.class.getModule(), PACKAGE);
        Class<?> type = Class.forName(PACKAGE + ".Perf");
        Object perf = type.getMethod("getPerf").invoke(null);
        memory = attach(perf).order(ByteOrder.nativeOrder());
        nanosPerTick = 1e9 / (Long) type.getMethod("highResFrequency").invoke(perf);
        nanoTimeOfTickZero = findTickZero(perf);
        if (memory.capacity() > 0) {
            index();
        }
    }

    public long number(String name) {
        Integer position = positions.get(name);
        return position == null ? 0 : memory.getLong(position);
    }

    public long nanoTime(String name) {
        return nanoTimeOfTickZero + nanos(name);
    }

    public long nanos(String name) {
        return (long) (number(name) * nanosPerTick);
    }

    public String text(String name) {
        Integer position = positions.get(name);
        return position == null ? "" : textAt(position);
    }

    private static ByteBuffer attach(Object perf) throws ReflectiveOperationException {
        Class<?> type = perf.getClass();
        try {
            return (ByteBuffer) type.getMethod("attach", int.class).invoke(perf, 0);
        } catch (NoSuchMethodException olderJdk) {
            return (ByteBuffer)
                    type.getMethod("attach", int.class, String.class).invoke(perf, 0, "r");
        }
    }

    /** Both clocks run at one rate. A delay between the readings can only make the result larger. */
    private long findTickZero(Object perf) throws ReflectiveOperationException {
        Method counter = perf.getClass().getMethod("highResCounter");
        long earliest = Long.MAX_VALUE;
        for (int i = 0; i < 5; i++) {
            long ticks = (Long) counter.invoke(perf);
            earliest = Math.min(earliest, System.nanoTime() - (long) (ticks * nanosPerTick));
        }
        return earliest;
    }

    private void index() {
        int entry = memory.getInt(FIRST_ENTRY);
        for (int left = memory.getInt(ENTRY_COUNT); left > 0 && memory.getInt(entry) > 0; left--) {
            positions.put(
                    textAt(entry + memory.getInt(entry + NAME_OFFSET)), entry + memory.getInt(entry + DATA_OFFSET));
            entry += memory.getInt(entry);
        }
    }

    private String textAt(int start) {
        StringBuilder text = new StringBuilder();
        for (int i = start; memory.get(i) != 0; i++) {
            text.append((char) memory.get(i));
        }
        return text.toString();
    }
}
