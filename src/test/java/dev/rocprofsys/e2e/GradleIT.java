package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.testing.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the manual's recipe in a real Gradle build, whose two test classes get a JVM each. */
class GradleIT extends EndToEnd {
    private static final Pattern RECIPE = Pattern.compile("(?s)```groovy\n(.*?)```");

    @Test
    void theRecipeTracesEachForkAndTheirMergeRanksAllTests() throws Exception {
        Path gradle = Runtimes.require("gradle/bin/gradle").getParent().getParent();
        Path project = Files.createDirectory(folder.resolve("project"));
        writeProject(project);

        Run build = java().withoutAgent()
                .workingIn(project)
                .env("JAVA_HOME", gradle.resolve("lib/jvm"))
                .env("GRADLE_USER_HOME", folder.resolve("home"))
                .env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
                .through("sh", "-c", "exec \"$0\" --offline --no-daemon --quiet test", gradle + "/bin/gradle")
                .allowedSeconds(180)
                .run();
        assertThat(build.exitCode()).as(build.stderr()).isZero();
        List<String> traces =
                build.files().stream().filter(file -> file.endsWith(".proto")).toList();
        assertThat(traces).hasSize(2).allMatch(file -> file.startsWith("build/traces/"));

        command(project, "merge", traces.get(0), traces.get(1), "-o", "all.proto");
        assertThat(Trace.load(project.resolve("all.proto"))
                        .slices()
                        .startingWith("test ")
                        .names())
                .containsExactlyInAnyOrder("test Quick.passes", "test Slow.passes");
        assertThat(command(project, "report", "all.proto").stdout())
                .containsSubsequence("Slowest tests", "test Slow.passes", "test Quick.passes");
    }

    private static void writeProject(Path project) throws IOException {
        String manual = Files.readString(Runtimes.SOURCES.resolve("../../docs/installing.md"));
        String libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> jar.matches(".*/(junit|opentest4j|apiguardian)[^/]*\\.jar"))
                .collect(Collectors.joining("', '", "'", "'"));
        Files.copy(Jvm.AGENT_JAR, project.resolve("rocprof-sys.jar"));
        Files.writeString(project.resolve("settings.gradle"), "");
        Files.writeString(
                project.resolve("build.gradle"),
                "plugins { id 'java' }\n"
                        + "dependencies { testImplementation files(" + libraries + ") }\n"
                        + "test { useJUnitPlatform(); forkEvery = 1 }\n"
                        + RECIPE.matcher(manual)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1));
        Path sources = Files.createDirectories(project.resolve("src/test/java"));
        for (Map.Entry<String, Integer> test : Map.of("Quick", 0, "Slow", 1500).entrySet()) {
            Files.writeString(
                    sources.resolve(test.getKey() + ".java"),
                    "class %s { @org.junit.jupiter.api.Test void passes() throws Exception { Thread.sleep(%d); } }"
                            .formatted(test.getKey(), test.getValue()));
        }
    }

    private Run command(Path project, String... words) throws Exception {
        Run run = java().withoutAgent()
                .workingIn(project)
                .options("-jar", Jvm.AGENT_JAR.toString())
                .command(words)
                .run();
        assertThat(run.exitCode()).as(run.stderr()).isZero();
        return run;
    }
}
