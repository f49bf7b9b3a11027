package dev.rocprofsys.example.faults;

import java.util.LinkedList;
import java.util.Queue;

/** Keeps a window of recent readings as linked objects, which the collector has to copy again and again. */
public final class GcPressure {
    private static final int READINGS = Work.sized(24_000_000);
    private static final int WINDOW = 2_000_000;

    private GcPressure() {}

    public static void main(String[] args) throws Exception {
        Work.run(args, GcPressure::slideObjects, GcPressure::slideArray);
    }

    @SuppressWarnings("JdkObsolete") // That is the fault.
    private static long slideObjects() {
        Queue<Long> window = new LinkedList<>();
        long sum = 0;
        for (int i = 0; i < READINGS; i++) {
            window.add(Work.scramble(i, 1));
            sum += i < WINDOW ? 0 : window.remove();
        }
        return sum;
    }

    private static long slideArray() {
        long[] window = new long[WINDOW];
        long sum = 0;
        for (int i = 0; i < READINGS; i++) {
            sum += window[i % WINDOW];
            window[i % WINDOW] = Work.scramble(i, 1);
        }
        return sum;
    }
}
