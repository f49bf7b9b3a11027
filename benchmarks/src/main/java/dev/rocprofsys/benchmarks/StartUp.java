package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.Hello;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Hello-world from start to exit, with the default settings. */
final class StartUp implements Measurement {

    @Override
    public String name() {
        return "startup";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path jar = writeHelloJar(lab.newFolder());
        Path warmCache = lab.newFolder();
        hello(lab, jar, warmCache, lab.agent());

        Rounds rounds = new Rounds(11);
        List<Run> empty = rounds.add(() -> hello(lab, jar, warmCache, "-javaagent:" + jar));
        List<Run> warm = rounds.add(() -> hello(lab, jar, warmCache, lab.agent()));
        List<Run> disabled = rounds.add(() -> hello(lab, jar, warmCache, lab.agent("enabled=off")));
        List<Run> first = rounds.add(() -> hello(lab, jar, lab.newFolder(), lab.agent()));
        List<Run> jfr = rounds.add(() -> hello(
                lab,
                jar,
                warmCache,
                "-XX:StartFlightRecording=filename=" + lab.newFolder().resolve("hello.jfr")));
        rounds.run();

        Samples warmRatio = wall(warm).over(wall(empty));
        Samples disabledRatio = wall(disabled).over(wall(empty));
        Samples firstRatio = wall(first).over(wall(jfr));
        return List.of(
                Row.of("Floor: an empty agent", wall(empty), "ms"),
                Row.of("Traced", wall(warm), "ms")
                        .withRatio(warmRatio, "floor")
                        .withTarget("at most 1.8 x", warmRatio.median() <= 1.8),
                Row.of("`ENABLED=OFF`", wall(disabled), "ms")
                        .withRatio(disabledRatio, "floor")
                        .withTarget("at most 1.25 x", disabledRatio.median() <= 1.25),
                Row.of("Traced, with an empty cache", wall(first), "ms")
                        .withRatio(firstRatio, "JFR")
                        .withTarget("at most 0.7 x", firstRatio.median() <= 0.7),
                Row.of("`-XX:StartFlightRecording`", wall(jfr), "ms")
                        .withRatio(wall(jfr).over(wall(empty)), "floor"));
    }

    private static Run hello(Lab lab, Path jar, Path cache, String option) throws IOException, InterruptedException {
        return lab.java(Map.of("XDG_CACHE_HOME", cache.toString()), List.of(option, "-jar", jar.toString()))
                .orThrow();
    }

    private static Samples wall(List<Run> runs) {
        return Samples.of(runs, Run::wallMillis);
    }

    /** A jar of one class. Opening the large jar of the benchmarks would raise the floor. */
    static Path writeHelloJar(Path folder) throws IOException {
        String name = Hello.class.getName();
        String entry = name.replace('.', '/') + ".class";
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", name);
        manifest.getMainAttributes().putValue("Premain-Class", name);
        Path jar = folder.resolve("hello.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream in = Objects.requireNonNull(Hello.class.getResourceAsStream("/" + entry))) {
            out.putNextEntry(new JarEntry(entry));
            in.transferTo(out);
        }
        return jar;
    }
}
