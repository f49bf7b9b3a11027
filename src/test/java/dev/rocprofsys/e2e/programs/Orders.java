package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Serves orders until a file of causal results has as many experiments as asked for, and then says so. */
public final class Orders {
    private Orders() {}

    /** The file, the number of experiments, and optionally {@code forever} or {@code unmarked}. */
    public static void main(String[] args) throws Exception {
        String option = args.length > 2 ? args[2] : "";
        boolean said = false;
        while (!said || option.equals("forever")) {
            for (int i = 0; i < 10; i++) {
                if (option.equals("unmarked")) {
                    query();
                } else {
                    serve();
                }
            }
            if (!said && experiments(Path.of(args[0])) >= Integer.parseInt(args[1])) {
                System.out.println("enough");
                said = true;
            }
        }
    }

    private static void serve() throws InterruptedException {
        Profiler.pushRegion("pushed");
        try (Region region = Profiler.region("order")) {
            region.annotate("rows", 1);
            query();
        }
        Profiler.popRegion("pushed");
        Profiler.progress("a\tb=c\nd");
    }

    private static synchronized void query() throws InterruptedException {
        Thread.sleep(2);
    }

    private static long experiments(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> line.startsWith("experiment"))
                .count();
    }
}
