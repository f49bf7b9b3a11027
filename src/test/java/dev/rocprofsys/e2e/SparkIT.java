package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** A real Spark, whose executors are JVMs of their own. */
@EnabledForJreRange(maxVersion = 23, disabledReason = "Spark 4.0's Hadoop needs Subject.getSubject")
class SparkIT extends EndToEnd {
    @Test
    void showsEachTaskThatSparkReportsWithAnArrowFromItsStage() throws Exception {
        Run run = submit();

        assertThat(run.exitCode()).as(run.stderr()).isZero();
        assertThat(run.stderr()).doesNotContain("Not recording");
        MergeIT.merge(folder, "out").succeeded();
        Slices spark =
                Trace.loadUnfinished(folder.resolve("merged.proto")).slices().inCategory("spark");
        Slices tasks = spark.startingWith("task ");
        assertThat(tasks.stream().map(SparkIT::asReported))
                .hasSize(6 + 1 + 3 + 2)
                .containsExactlyInAnyOrderElementsOf(run.stdout()
                        .lines()
                        .filter(line -> line.startsWith("task "))
                        .toList());
        assertThat(tasks).allSatisfy(task -> {
            Slice source = task.sources().one();
            Slice stage = source.isInstant() ? source.parent() : source;
            assertThat(stage.name()).isEqualTo("stage " + task.longArg("stage"));
            assertThat(stage.track().pid()).isNotEqualTo(task.track().pid());
        });
        assertThat(tasks.withArg("exception", "java.lang.IllegalStateException"))
                .hasSize(3);
        assertThat(spark.named("job 0").one().args()).containsOnly(entry("description", "Count by remainder"));
        assertThat(spark.named("stage 1").one().args()).contains(entry("job", 0L), entry("tasks", 3L));
        assertThat(spark.withArg("failed", true).names()).containsExactly("job 1", "stage 2");
    }

    private static String asReported(Slice task) {
        return String.join(
                " ",
                task.name(),
                Long.toString(task.longArg("partition")),
                Long.toString(task.longArg("attempt")),
                task.stringArg("executor"));
    }

    private Run submit() throws Exception {
        Path home = Runtimes.require("spark/RELEASE").getParent();
        Path classes = Files.createDirectory(folder.resolve("classes"));
        try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
            Runtimes.compileJava("spark/SparkProgram.java", classes, jars.toList());
        }
        String jar = folder.resolve("program.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar, "-C", classes.toString(), ".");
        // Executors get a working folder and an environment of their own, so the agent's settings go with its flag.
        String agent = Jvm.AGENT_JAR + "=output_path=" + folder.resolve("out");
        String quickStart = "-XX:TieredStopAtLevel=1";
        Jvm driver = java().agents(agent)
                .workingIn(folder)
                .env("JAVA_HOME", System.getProperty("java.home"))
                .env("SPARK_HOME", folder.resolve("home"))
                .env("SPARK_SCALA_VERSION", "2.13")
                .env("SPARK_LOCAL_IP", "127.0.0.1")
                .options(quickStart, "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED", "-Djava.io.tmpdir=" + folder)
                .classPath(home.resolve("jars/*"))
                .command("org.apache.spark.deploy.SparkSubmit", "--master", "local-cluster[2,1,1024]");
        for (String setting : List.of(
                "spark.executor.extraJavaOptions=" + quickStart + " -javaagent:" + agent,
                "spark.task.maxFailures=2",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "spark.ui.enabled=false")) {
            driver.command("--conf", setting);
        }
        // The workers write under the home.
        Files.createDirectory(folder.resolve("home"));
        Files.createSymbolicLink(folder.resolve("home/jars"), home.resolve("jars"));
        return driver.command("--class", "SparkProgram", jar).run();
    }
}
