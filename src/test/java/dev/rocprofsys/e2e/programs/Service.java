package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.api.Traced;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** Serves requests until the file that it is given appears, and then lists the agent's threads. */
public final class Service {
    private static final Runnable REQUEST = Service::handle;

    private Service() {}

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        Thread idle = new Thread(LockSupport::park, "first name");
        idle.setDaemon(true);
        idle.start();
        idle.setName("idle for ever");
        for (int served = 0; !Files.exists(Path.of(args[0])); served++) {
            try (Region region = Profiler.region("request")) {
                pool.submit(REQUEST).get();
                region.annotate("number", served);
            }
            if (served == 3) {
                System.out.println("serving");
            }
        }
        pool.shutdown();
        Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("rocprof-sys"))
                .forEach(System.out::println);
        System.out.println("link " + Profiler.handOff());
    }

    @Traced
    private static void handle() {
        for (long start = System.nanoTime(); System.nanoTime() - start < 5_000_000; ) {
            step();
        }
    }

    private static void step() {
        Thread.onSpinWait();
    }
}
