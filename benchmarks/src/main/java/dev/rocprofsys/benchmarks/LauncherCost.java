package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What {@code run} adds to a traced hello-world: its own JVM, following children, and the merge. */
final class LauncherCost implements Measurement {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @Override
    public String name() {
        return "launcher";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        String hello = StartUp.writeHelloJar(lab.newFolder()).toString();
        String output = lab.newFolder().toString();
        Map<String, String> environment =
                Map.of("XDG_CACHE_HOME", lab.newFolder().toString());
        List<String> direct = List.of(lab.agent(), "-jar", hello);
        List<String> launched =
                List.of("-jar", lab.agentJar().toString(), "run", "-o", output, "--", JAVA, "-jar", hello);
        lab.java(environment, direct).orThrow();

        Rounds rounds = new Rounds(11);
        List<Run> floor = rounds.add(() -> lab.java(environment, direct).orThrow());
        List<Run> runs = rounds.add(() -> lab.java(environment, launched).orThrow());
        rounds.run();

        List<Integer> indices = IntStream.range(0, runs.size()).boxed().toList();
        Samples added =
                Samples.of(indices, i -> runs.get(i).wallMillis() - floor.get(i).wallMillis());
        Samples floorMillis = Samples.of(floor, Run::wallMillis);
        Samples launchedMillis = Samples.of(runs, Run::wallMillis);
        return List.of(
                Row.of("Floor: hello-world with `-javaagent`", floorMillis, "ms"),
                Row.of("Under `run`", launchedMillis, "ms").withRatio(launchedMillis.over(floorMillis), "floor"),
                Row.of("Added by the launcher", added, "ms").withTarget("at most 300 ms", added.median() <= 300));
    }
}
