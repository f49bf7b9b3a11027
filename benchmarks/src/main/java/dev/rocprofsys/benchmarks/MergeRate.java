package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Merges 1,000 traces that hold nothing but messages, from 125 hosts whose clocks disagree. It needs 5 GB of disk. */
final class MergeRate implements Measurement {
    private static final SimulatedJob JOB = new SimulatedJob(1000, 8, 5750, 10_000_000);

    @Override
    public String name() {
        return "merge";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path folder = lab.newFolder();
        JOB.writeTo(folder);
        List<Path> files;
        try (Stream<Path> all = Files.list(folder)) {
            files = all.toList();
        }
        double megabytes =
                files.stream().mapToLong(file -> file.toFile().length()).sum() / 1e6;

        Rounds rounds = new Rounds(3);
        List<Double> copies = rounds.add(() -> cat(files, lab.newFolder().resolve("joined")));
        List<Run> merges =
                rounds.add(() -> merge(lab, folder, lab.outputFolder().resolve("merged.proto")));
        rounds.run();

        Samples floor = Samples.of(copies, seconds -> megabytes / seconds);
        Samples rate = Samples.of(merges, run -> megabytes / run.wallMillis() * 1000);
        boolean forward = merges.stream().noneMatch(run -> run.console().contains("backwards"));
        return List.of(
                Row.of("Input", Row.number(megabytes) + " MB, " + Row.number((double) JOB.messages()) + " arrows"),
                Row.of("Floor: cat", floor, "MB/s"),
                Row.of("merge, in a heap of 256 MB", rate, "MB/s")
                        .withRatio(rate.over(floor), "floor")
                        .withTarget("100 MB/s or more, no arrow backwards", rate.median() >= 100 && forward));
    }

    static Run merge(Lab lab, Path folder, Path output) throws IOException, InterruptedException {
        String jar = lab.agentJar().toString();
        return lab.java(Map.of(), List.of("-Xmx256m", "-jar", jar, "merge", "-o", output.toString(), folder.toString()))
                .orThrow();
    }

    /** Returns its seconds. */
    private static double cat(List<Path> files, Path output) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("cat"));
        files.forEach(file -> command.add(file.toString()));
        long start = System.nanoTime();
        if (new ProcessBuilder(command).redirectOutput(output.toFile()).start().waitFor() != 0) {
            throw new IOException("cat failed");
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        Files.delete(output);
        return seconds;
    }
}
