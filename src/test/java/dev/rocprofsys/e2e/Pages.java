package dev.rocprofsys.e2e;

import dev.rocprofsys.perfetto.testing.Sketch;
import dev.rocprofsys.perfetto.testing.Sketch.Row;
import dev.rocprofsys.perfetto.testing.Sketch.Span;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Has the packaged jar write pages, mostly of a made-up run about which the truth is known. */
final class Pages {
    static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

    private Pages() {}

    static Path write(Path folder, Object... command) throws Exception {
        return new Jvm(folder)
                .withoutAgent()
                .command(Stream.of(new Object[] {"-jar", Jvm.AGENT_JAR}, command, new Object[] {"--html", "page.html"})
                        .flatMap(Stream::of)
                        .map(String::valueOf)
                        .toArray(String[]::new))
                .run()
                .succeeded()
                .directory()
                .resolve("page.html");
    }

    /** A serial phase of that many milliseconds, and then a parallel region of 0.8 s on four workers. */
    static Sketch serialThenParallel(int serial) {
        int end = serial + 800;
        Sketch sketch = new Sketch();
        Row main = sketch.program(HOSTILE, 0, end);
        main.region("parse", 0, serial);
        main.compute(0, serial, "a.Main.main:5", "a.Parser.parse:12", HOSTILE);
        main.sample("alloc", 0, serial, "a.Main.main:5", "a.Parser.parse:12", "new " + HOSTILE);
        Span region = main.slice("ompt", "parallel Main.score", serial, end).with("parallelism", 4);
        for (int i = 0; i < 4; i++) {
            Row worker = main.thread("worker-" + i).compute(serial, end, "java.lang.Thread.run:9", "a.Job.score:7");
            Span task = worker.slice("ompt", "task " + HOSTILE, serial, end).after(region);
            if (i == 0) {
                main.await("ForkJoinTask.join", serial + 0.01, end, task);
            }
        }
        Row logger = main.thread(HOSTILE);
        main.submit(HOSTILE, 10, logger, "Flush", 11, 12);
        main.submit(HOSTILE, 10.5, logger, "Rotate", 13, 16);
        main.submit("mail", 20, main.thread("mailer"), "Send", 25, 26);
        main.track("queue").slice("opencl", HOSTILE, serial + 100, end - 100);
        main.counter("GPU GFX Busy [0] (S)", "%", 0, 0, serial + 50, 5, serial + 300, 90, end, 10);
        return sketch;
    }
}
