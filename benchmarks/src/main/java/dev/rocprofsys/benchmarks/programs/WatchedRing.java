package dev.rocprofsys.benchmarks.programs;

import java.io.File;
import java.util.Objects;

/** Records far more than the size limit, and looks between bursts at how much the output folder holds. */
public final class WatchedRing {
    private WatchedRing() {}

    public static void main(String[] args) throws InterruptedException {
        File folder = new File(System.getProperty("output"));
        long peak = 0;
        for (int burst = 0; burst < 2_000; burst++) {
            RegionBurst.record(2_000);
            Thread.sleep(1);
            long bytes = 0;
            for (File file : Objects.requireNonNull(folder.listFiles())) {
                bytes += file.length();
            }
            peak = Math.max(peak, bytes);
        }
        System.out.println("peak_bytes=" + peak);
    }
}
