package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Row;
import dev.rocprofsys.benchmarks.harness.Samples;
import dev.rocprofsys.benchmarks.programs.Transfers;
import dev.rocprofsys.causal.results.Results;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a causal run costs H2, with all of H2 in scope and every experiment at a speedup of 0. A JVM with the agent and
 * one without take turns of a second, so that a machine whose speed drifts slows both alike.
 */
final class CausalCost implements Measurement {
    /** For the warm-up, and as many again. */
    private static final int TURNS = Integer.getInteger("turns", 30);

    @Override
    public String name() {
        return "causal-h2";
    }

    @Override
    public List<Row> run(Lab lab) throws Exception {
        Path file = lab.newFolder().resolve("experiments");
        String agent =
                lab.agent("mode=causal", "causal_file=" + file, "causal_binary_scope=h2", "causal_fixed_speedup=0");
        try (Player alone = new Player(lab);
                Player watched = new Player(lab, agent)) {
            Row warmUp = compare("H2 in its first " + TURNS + " s", watched, alone);
            int before = experiments(file);
            Row warm = compare("H2 in the next " + TURNS + " s", watched, alone);
            int experiments = experiments(file) - before;
            return List.of(
                    warmUp,
                    warm.withTarget("at least 0.9 x", experiments > 0 && watched.total() >= 0.9 * alone.total()),
                    Row.of("Experiments at 0% in that time", Integer.toString(experiments)));
        }
    }

    /** The ratio is that of the totals, since a median would hide the seconds in which probes move. */
    private static Row compare(String what, Player watched, Player alone) throws IOException, InterruptedException {
        watched.rates.clear();
        alone.rates.clear();
        for (int turn = 0; turn < TURNS; turn++) {
            watched.takeTurn();
            alone.takeTurn();
        }
        Samples turns = Samples.of(watched.rates, each -> each).over(Samples.of(alone.rates, each -> each));
        return new Row(
                what,
                Row.number(watched.total() / TURNS) + " transactions/s",
                Row.number(watched.total() / alone.total()) + " x no agent",
                Row.number(turns.min()) + " to " + Row.number(turns.max()) + " x",
                "",
                Row.Verdict.NO_TARGET);
    }

    private static int experiments(Path file) throws IOException {
        return Results.read(Path.of(file + ".coz")).experiments();
    }

    /** Between its turns the whole process is stopped, so its compiler and the agent's thread get no free time. */
    private static final class Player implements AutoCloseable {
        private final List<Double> rates = new ArrayList<>();
        private final Process process;
        private final BufferedReader answers;

        Player(Lab lab, String... options) throws IOException, InterruptedException {
            String classPath = System.getProperty("java.class.path") + File.pathSeparator + lab.peer("h2.jar");
            ProcessBuilder builder = new ProcessBuilder(System.getProperty("java.home") + "/bin/java");
            builder.command().addAll(List.of(options));
            builder.command().addAll(List.of("-cp", classPath, Transfers.class.getName()));
            process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            answers = process.inputReader();
            transactions();
            signal("STOP");
        }

        void takeTurn() throws IOException, InterruptedException {
            signal("CONT");
            long before = transactions();
            long start = System.nanoTime();
            Thread.sleep(1000);
            rates.add((transactions() - before) * 1e9 / (System.nanoTime() - start));
            signal("STOP");
        }

        double total() {
            return rates.stream().mapToDouble(Double::doubleValue).sum();
        }

        @Override
        public void close() {
            process.destroyForcibly();
        }

        private long transactions() throws IOException {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
            return Long.parseLong(answers.readLine());
        }

        private void signal(String name) throws IOException, InterruptedException {
            if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                            .start()
                            .waitFor()
                    != 0) {
                throw new IOException("H2's JVM has ended");
            }
        }
    }
}
