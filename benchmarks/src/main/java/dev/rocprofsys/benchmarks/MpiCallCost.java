package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Rounds;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Run;
import dev.rocprofsys.benchmarks.harness.Samples;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** What tracing adds to a call of Open MPI's bindings. It needs what {@code .ci/install-mpi} installs. */
final class MpiCallCost implements Measurement {
    private static final String BINDINGS = "/opt/rocprof-sys-runtimes/openmpi";
    private static final String JAR = BINDINGS + "/mpi.jar";
    private static final List<String> MPIRUN =
            List.of("mpirun --allow-run-as-root --bind-to none --mca plm isolated --mca pml ob1 --mca btl self -n 1 env"
                    .split(" "));

    @Override
    public String name() {
        return "mpi";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        String classPath = JAR + File.pathSeparator + compile(lab);
        Rounds rounds = new Rounds(5);
        List<Run> runs = rounds.add(() -> mpirun(lab, classPath));
        rounds.run();

        Samples floor = Samples.of(runs, run -> run.numberAfter("floor="));
        boolean complete = runs.stream().allMatch(run -> run.output().droppedEvents() == 0);
        List<Row> rows = new ArrayList<>(List.of(Row.of("Floor: two nanoTime calls", floor, "ns")));
        for (String pattern : List.of("blocking", "requests", "collective")) {
            Samples alone = Samples.of(runs, run -> run.numberAfter("plain " + pattern + "="));
            Samples added = Samples.of(runs, run -> run.numberAfter("traced " + pattern + "="))
                    .minus(alone);
            rows.add(Row.of("One call, untraced: " + pattern, alone, "ns"));
            rows.add(Row.of("Added by tracing: " + pattern, added, "ns")
                    .withRatio(added.over(floor), "floor")
                    .withTarget("at most 5 x, nothing lost", added.over(floor).median() <= 5 && complete));
        }
        return rows;
    }

    private static String compile(Lab lab) throws IOException {
        String classes = lab.newFolder().toString();
        String source = lab.source("benchmarks/src/main/mpi/SelfMessages.java").toString();
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-cp", JAR, "-d", classes, source) != 0) {
            throw new IOException("cannot compile against " + JAR + ", which .ci/install-mpi installs");
        }
        return classes;
    }

    private static Run mpirun(Lab lab, String classPath) throws IOException, InterruptedException {
        return lab.javaThrough(
                        MPIRUN,
                        Map.of("LD_LIBRARY_PATH", BINDINGS, "OMPI_MCA_oob_tcp_if_include", "lo"),
                        List.of(lab.recorder(Lab.NO_SIZE_LIMIT), "-cp", classPath, "mpi.SelfMessages"))
                .orThrow();
    }
}
