package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What tracing adds to a call of Open MPI's bindings. It needs what {@code .ci/install-mpi} installs. */
final class MpiCallCost implements Measurement {
    private static final String BINDINGS = "/opt/rocprof-sys-runtimes/openmpi";
    private static final List<String> MPIRUN =
            List.of("mpirun --allow-run-as-root --bind-to none --mca plm isolated --mca pml ob1 --mca btl self -n 1 env"
                    .split(" "));

    @Override
    public String name() {
        return "mpi";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Rounds rounds = new Rounds(5);
        List<Run> plain = rounds.add(() -> mpirun(lab, "enabled=off"));
        List<Run> traced = rounds.add(() -> mpirun(lab, Lab.NO_SIZE_LIMIT));
        rounds.run();

        Samples floor = Samples.of(traced, run -> run.numberAfter("floor="));
        boolean complete = traced.stream().allMatch(run -> run.output().droppedEvents() == 0);
        List<Row> rows = new ArrayList<>(List.of(Row.of("Floor: two nanoTime calls", floor, "ns")));
        for (String pattern : List.of("blocking", "requests", "collective")) {
            Samples alone = Samples.of(plain, run -> run.numberAfter(pattern + "="));
            Samples added =
                    Samples.of(traced, run -> run.numberAfter(pattern + "=")).minus(alone);
            rows.add(Row.of("One call, untraced: " + pattern, alone, "ns"));
            rows.add(Row.of("Added by tracing: " + pattern, added, "ns")
                    .withRatio(added.over(floor), "floor")
                    .withTarget("at most 5 x, nothing lost", added.over(floor).median() <= 5 && complete));
        }
        return rows;
    }

    private static Run mpirun(Lab lab, String setting) throws IOException, InterruptedException {
        String program = lab.source("benchmarks/src/main/mpi/SelfMessages.java").toString();
        return lab.javaThrough(
                        MPIRUN,
                        Map.of("LD_LIBRARY_PATH", BINDINGS, "OMPI_MCA_oob_tcp_if_include", "lo"),
                        List.of(lab.recorder(setting), "-cp", BINDINGS + "/mpi.jar", program))
                .orThrow();
    }
}
