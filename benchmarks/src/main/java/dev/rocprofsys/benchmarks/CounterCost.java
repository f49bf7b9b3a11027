package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.IdleWhileSampled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The share of a core that counters take, to sample and to write. The GPUs are made up; their libraries are real. */
final class CounterCost implements Measurement {
    /** Where {@code .ci/install-gpu-libraries} puts AMD SMI and the C library that it needs. */
    private static final Path DEBIAN_13 = Path.of("/opt/rocprof-sys-tests/debian-13");

    private static final String NO_LIBRARY = "none";

    private record Comparison(String source, List<Run> runs, List<Double> floors) {}

    @Override
    public String name() {
        return "counters";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        if (!Files.exists(DEBIAN_13)) {
            return List.of(Row.of("Not measured", "needs .ci/install-gpu-libraries"));
        }
        List<String> noGpu = gpus(lab, 0);
        List<String> sysfs = gpus(lab, 8, "sh", "-c", "rm /sys/class/kfd && exec \"$@\"", "sh");
        List<String> rocmSmi = gpus(lab, 8);
        List<String> amdSmi = gpus(
                lab,
                8,
                DEBIAN_13 + "/runtime/ld-linux-x86-64.so.2",
                "--library-path",
                DEBIAN_13 + "/runtime:" + DEBIAN_13 + "/amd-smi");
        Path loop = lab.newFolder().resolve("smi_loop");
        NativeTools.compile(lab, "smi_loop.c", loop, "-ldl");
        Rounds rounds = new Rounds(3);
        List<Run> off = rounds.add(() -> idle(lab, noGpu, NO_LIBRARY, "use_process_sampling=off"));
        List<Run> withoutGpus = rounds.add(() -> idle(lab, noGpu, NO_LIBRARY));
        List<Comparison> comparisons = List.of(
                new Comparison(
                        "sysfs",
                        rounds.add(() -> idle(lab, sysfs, NO_LIBRARY)),
                        rounds.add(() -> floor(sysfs, loop, "sysfs"))),
                new Comparison(
                        "ROCm SMI",
                        rounds.add(() -> idle(lab, rocmSmi, "ROCm SMI")),
                        rounds.add(() -> floor(rocmSmi, loop, "rocm-smi"))),
                new Comparison(
                        "AMD SMI",
                        rounds.add(() -> idle(lab, amdSmi, "AMD SMI")),
                        rounds.add(() -> floor(amdSmi, loop, "amd-smi"))));
        rounds.run();

        Samples process = percent(withoutGpus).minus(percent(off));
        List<Row> rows = new ArrayList<>();
        rows.add(Row.of("No GPU", process, "% of a core").withTarget("at most 1%", process.median() <= 1));
        for (Comparison comparison : comparisons) {
            Samples added = percentForGpus(comparison.runs).minus(percentForGpus(withoutGpus));
            Samples ratios = added.over(Samples.of(comparison.floors, Double::doubleValue));
            rows.add(Row.of("8 GPUs through " + comparison.source + " add", added, "% of a core")
                    .withRatio(ratios, "a C loop")
                    .withTarget("at most 1.2 x", ratios.median() <= 1.2));
        }
        return rows;
    }

    private static double floor(List<String> launcher, Path loop, String source)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(loop.toString(), source));
        return Double.parseDouble(NativeTools.output(command).replaceFirst("(?s).*percent=", ""));
    }

    private static List<String> gpus(Lab lab, int count, String... then) {
        String tool = lab.source("src/test/tools/fake-amd-gpu").toString();
        List<String> launcher = new ArrayList<>(List.of(tool, "--gpus", String.valueOf(count), "--"));
        launcher.addAll(List.of(then));
        return launcher;
    }

    private static Run idle(Lab lab, List<String> launcher, String library, String... settings)
            throws IOException, InterruptedException {
        Run run = lab.runThrough(launcher, IdleWhileSampled.class, lab.recorder(settings))
                .orThrow();
        if (!run.console().contains("library=" + library) || run.console().contains("Not recording")) {
            throw new IllegalStateException("expected all counters, and library=" + library + ":\n" + run.console());
        }
        return run;
    }

    private static Samples percentForGpus(List<Run> runs) {
        return Samples.of(runs, run -> run.numberAfter("gpus="));
    }

    private static Samples percent(List<Run> runs) {
        return Samples.of(runs, run -> run.numberAfter("percent="));
    }
}
