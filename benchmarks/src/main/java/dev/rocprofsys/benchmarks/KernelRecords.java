package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.ManyKernels;
import dev.rocprofsys.perfetto.read.TraceReader;
import dev.rocprofsys.perfetto.read.TraceVisitor;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Whether a burst of a million kernels, each with its call, reaches the trace. The SDK is the tests' stand-in. */
final class KernelRecords implements Measurement {
    private record Result(Run run, long kernels) {}

    @Override
    public String name() {
        return "kernels";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path rocm = lab.newFolder();
        Path library = Files.createDirectory(rocm.resolve("lib")).resolve("librocprofiler-sdk.so.1");
        NativeTools.compile(lab, "sdk_stand_in.c", library, "-shared", "-fPIC");
        Rounds rounds = new Rounds(3);
        List<Run> floors = rounds.add(
                () -> lab.run(ManyKernels.class, "-Dlibrary=" + library).orThrow());
        List<Result> results = rounds.add(() -> trace(lab, rocm, library));
        rounds.run();

        Samples missing = Samples.of(results, result -> (double) (ManyKernels.KERNELS - result.kernels));
        Samples dropped = Samples.of(results, result -> result.run.output().droppedEvents());
        Samples nanos = Samples.of(results, result -> result.run.numberAfter("nanos="));
        Samples floor = Samples.of(floors, run -> run.numberAfter("nanos="));
        return List.of(
                Row.of("Missing of a million", missing, "kernels").withTarget("none in any run", missing.max() == 0),
                Row.of("Dropped", dropped, "events").withTarget("none in any run", dropped.max() == 0),
                Row.of("A launch and its kernel's report", nanos, "ns")
                        .withRatio(nanos.over(floor), "the bare stand-in"));
    }

    private static Result trace(Lab lab, Path rocm, Path library) throws IOException, InterruptedException {
        Path file = lab.newFolder().resolve("trace.proto");
        String agent =
                lab.agent("use_pid=off", "perfetto_file=" + file, "rocm_domains=hip_runtime_api,kernel_dispatch");
        Run run = lab.runThrough(List.of("env", "ROCM_PATH=" + rocm), ManyKernels.class, agent, "-Dlibrary=" + library)
                .orThrow();
        AtomicLong kernels = new AtomicLong();
        TraceVisitor counter = new TraceVisitor() {
            @Override
            public void track(Descriptor track) {}

            @Override
            public void sample(Sample sample) {}

            @Override
            public void event(TrackEvent event) {
                if (event.type() == TrackEvent.Type.BEGIN && event.category().equals("rocm_kernel_dispatch")) {
                    kernels.incrementAndGet();
                }
            }
        };
        TraceReader.read(file, counter, progress -> {});
        Files.delete(file);
        return new Result(run, kernels.get());
    }
}
