package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Fork;
import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.micro.ExecutorTasks;
import dev.rocprofsys.benchmarks.programs.TaskAllocation;
import java.util.List;

/** What tracing adds to one executor task, beside what OpenTelemetry's agent adds to hand a context over. */
final class TaskCost implements Measurement {
    /** Less than any submission, slice and arrow can take. */
    private static final int MIN_TRACE_BYTES = 16;

    @Override
    public String name() {
        return "task";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        // The throttle would only count tasks as short as these.
        String recorder = lab.recorder("throttle=off", Lab.NO_SIZE_LIMIT);
        Rounds rounds = new Rounds(3);
        List<Fork> plain = rounds.add(() -> lab.fork(ExecutorTasks.class, "plain"));
        List<Fork> ours = rounds.add(() -> lab.fork(ExecutorTasks.class, "plain", recorder));
        List<Fork> peer = rounds.add(() -> lab.fork(ExecutorTasks.class, "withContext", openTelemetry(lab)));
        List<Run> allocation =
                rounds.add(() -> lab.run(TaskAllocation.class, recorder).orThrow());
        List<Run> ownAllocation = rounds.add(() -> lab.run(TaskAllocation.class).orThrow());
        rounds.run();

        Samples bytes = Samples.of(allocation, run -> run.numberAfter("bytes="))
                .minus(Samples.of(ownAllocation, run -> run.numberAfter("bytes=")));
        Samples dropped = Samples.of(ours, fork -> fork.output().droppedEvents());
        boolean written =
                ours.stream().allMatch(fork -> fork.output().traceBytes() > MIN_TRACE_BYTES * fork.operations());
        return List.of(
                Row.of("Floor: two `nanoTime` calls", Samples.of(ours, Fork::floorNanos), "ns"),
                Row.of("One task, no agent", Samples.of(plain, Fork::nanos), "ns")
                        .withRatio(Samples.of(plain, Fork::ratio), "floor"),
                added("Added by tracing", ours, plain)
                        .withTarget(
                                "at most 4 x, recorded",
                                written && addedFloors(ours, plain).median() <= 4),
                Row.of("Allocated for it", bytes, "bytes").withTarget("under 1", bytes.median() < 1),
                Row.of("Dropped", dropped, "events").withTarget("all on disk", written && dropped.max() == 0),
                added("Added by OpenTelemetry's agent, context only", peer, plain));
    }

    private static Row added(String what, List<Fork> forks, List<Fork> plain) {
        return Row.of(what, Samples.of(forks, Fork::nanos).minus(Samples.of(plain, Fork::nanos)), "ns")
                .withRatio(addedFloors(forks, plain), "floor");
    }

    private static Samples addedFloors(List<Fork> forks, List<Fork> plain) {
        return Samples.of(forks, Fork::ratio).minus(Samples.of(plain, Fork::ratio));
    }

    /** With all that could use the network switched off. */
    private static String[] openTelemetry(Lab lab) {
        return new String[] {
            "-javaagent:" + lab.peer("opentelemetry-javaagent.jar"),
            "-Dotel.javaagent.logging=none",
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.resource.providers.aws.enabled=false",
            "-Dotel.resource.providers.azure.enabled=false",
            "-Dotel.resource.providers.gcp.enabled=false"
        };
    }
}
