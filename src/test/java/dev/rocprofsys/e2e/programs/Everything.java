package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.stream.IntStream;

/** Sets off every probe once, and prints results that depend on each. */
public final class Everything {
    private Everything() {}

    public static void main(String[] args) throws Exception {
        try (Region region = Profiler.region("everything")) {
            Thread worker = new Thread(() -> System.out.println("worker"), "worker");
            worker.start();
            worker.join();
            System.out.println(new ProcessBuilder("sh", "-c", "exit 3").start().waitFor());
            System.out.println(IntStream.range(0, 10_000).parallel().sum());
            Profiler.region("custom", "categorised").close();
        }
    }
}
