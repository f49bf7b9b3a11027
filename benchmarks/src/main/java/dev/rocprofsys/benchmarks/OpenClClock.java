package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.MixedKernels;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Where kernels lie on our clock, between the call that launched them and the wait that saw them end. */
final class OpenClClock implements Measurement {
    /** Microseconds. Both are negative for a kernel that is drawn outside its calls. */
    private record Margins(double afterEnqueue, double beforeCompletion) {}

    @Override
    public String name() {
        return "opencl-clock";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(3);
        List<List<Margins>> runs = rounds.add(() -> measure(lab));
        rounds.run();

        List<Margins> all = runs.stream().flatMap(List::stream).toList();
        Samples after = Samples.of(all, Margins::afterEnqueue);
        Samples before = Samples.of(all, Margins::beforeCompletion);
        return List.of(
                Row.of("From the enqueue to the kernel's start", after, "us")
                        .withTarget("never below -100", after.min() >= -100),
                Row.of("From the kernel's end to its completion", before, "us")
                        .withTarget("never below -100", before.min() >= -100));
    }

    private static List<Margins> measure(Lab lab) throws Exception {
        Path file = lab.newFolder().resolve("trace.proto");
        lab.run(MixedKernels.class, lab.recorder("use_pid=off", "perfetto_file=" + file))
                .orThrow();
        Slices slices = Trace.load(file).slices().inCategory("opencl");
        Slices enqueues = slices.named("clEnqueueNDRangeKernel");
        Slices waits = slices.named("clFinish");
        Slices kernels = slices.where(slice -> !slice.track().isThread());
        return IntStream.range(0, MixedKernels.LAUNCHES)
                .mapToObj(i -> margins(enqueues.get(i), kernels.get(i), waits.get(i)))
                .toList();
    }

    private static Margins margins(Slice enqueue, Slice kernel, Slice wait) {
        return new Margins((kernel.start() - enqueue.start()) / 1e3, (wait.end() - kernel.end()) / 1e3);
    }
}
