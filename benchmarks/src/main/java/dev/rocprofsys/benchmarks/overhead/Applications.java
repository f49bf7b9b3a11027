package dev.rocprofsys.benchmarks.overhead;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The programs of the module {@code applications}. */
public final class Applications {
    public static final Row NOT_BUILT = Row.of("Not run", "build with -Papplications");

    /** A heap that sizes itself would move resident memory by more than any profiler does. */
    private static final List<String> FIXED_HEAP = List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch");

    private Applications() {}

    public static boolean areBuilt(Lab lab) {
        return Files.exists(jar(lab));
    }

    /** What follows {@code java}. */
    public static List<String> arguments(Lab lab, Profiler profiler, String program, List<String> programArguments)
            throws IOException {
        String classPath = jar(lab) + File.pathSeparator + jar(lab).resolveSibling("lib") + File.separator + "*";
        List<String> arguments = new ArrayList<>(FIXED_HEAP);
        arguments.addAll(List.of(profiler.option(lab), "-Dfootprint=true", "-cp", classPath));
        arguments.add("dev.rocprofsys.applications." + program);
        arguments.addAll(programArguments);
        return arguments;
    }

    private static Path jar(Lab lab) {
        return lab.source("applications/target/applications.jar");
    }
}
