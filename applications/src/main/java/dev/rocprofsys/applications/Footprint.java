package dev.rocprofsys.applications;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The process's memory. What a profiler keeps on the heap does not show as resident while the heap has room. */
final class Footprint {
    private Footprint() {}

    /** Only for the benchmarks, which set the property, since the figures differ between runs. */
    static void print() throws IOException {
        if (Boolean.getBoolean("footprint")) {
            for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
                if (line.startsWith("VmHWM:")) {
                    System.out.println("peak resident kB " + line.replaceAll("\\D", ""));
                }
            }
            System.gc();
            Runtime jvm = Runtime.getRuntime();
            System.out.println("live heap kB " + (jvm.totalMemory() - jvm.freeMemory()) / 1024);
        }
    }
}
