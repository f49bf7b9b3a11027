package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Sampled;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChildJvmIT extends EndToEnd {
    /** Each argument says how to start the next generation. */
    static class Relative {
        public static void main(String[] args) throws Exception {
            Profiler.mark("generations below: " + args.length);
            Profiler.region("hidden", "optional").close();
            System.out.println(args.length + " " + System.getProperty("kept"));
            if (args.length == 0) {
                return;
            }
            ProcessBuilder builder = builder(args[0], List.of(args).subList(1, args.length));
            List<String> command = List.copyOf(builder.command());
            Map<String, String> environment = Map.copyOf(builder.environment());
            Process child = builder.start();
            child.getInputStream().transferTo(System.out);
            System.out.println(child.waitFor() + " " + command.equals(builder.command()) + " "
                    + environment.equals(builder.environment()));
        }

        private static ProcessBuilder builder(String way, List<String> rest) {
            ProcessBuilder builder = Commands.java(Relative.class);
            builder.command().addAll(rest);
            if (way.contains("archiving")) {
                builder.command(
                        builder.command().get(0), "-XX:ArchiveClassesAtExit=classes.jsa", "-Xlog:disable", "-version");
            }
            if (way.contains("script")) {
                String script = way.contains("twice") ? "\"$@\" && \"$@\"" : "cd / && \"$@\"; exit $?";
                builder.command().addAll(0, List.of("/bin/sh", "-c", script, "sh"));
            }
            if (way.contains("cleared")) {
                builder.environment().clear();
                builder.environment().put("XDG_CACHE_HOME", System.getenv("XDG_CACHE_HOME"));
            }
            if (way.contains("options")) {
                builder.environment().put("JAVA_TOOL_OPTIONS", "-Dkept='a b'");
            }
            if (way.contains("mistaken")) {
                builder.environment().put("ROCPROFSYS_USE_PID", "perhaps");
            }
            return builder.redirectErrorStream(way.contains("joined"));
        }
    }

    static class Commands {
        static ProcessBuilder java(Class<?> program) {
            String home = System.getProperty("child.home", System.getProperty("java.home"));
            return new ProcessBuilder(
                    home + "/bin/java", "-cp", System.getProperty("java.class.path"), program.getName());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "script", "cleared", "cleared script", "options script", "joined mistaken"})
    void anArrowLeadsIntoAChildThatBehavesAsBefore(String way) throws Exception {
        Run run = following(Relative.class, way).run().succeeded();

        run.behavedLike(java(Relative.class, way).withoutAgent().run());
        assertThat(spawnOf(merged(run).slice("generations below: 0")).name())
                .isEqualTo(way.contains("script") ? "process sh" : "process java");
        assertThat(run.messages()).hasSize(2).first().asString().endsWith("merged.proto (JVMs: 2)");
        assertThat(run.files())
                .hasSize(5)
                .extracting(file -> Path.of(file).getParent())
                .containsOnly(mergedFile(run).getParent());
    }

    @Test
    void eachJvmOfAScriptAndEachGrandchildHasItsOwnArrow() throws Exception {
        String[] ways = {"script twice", "joined"};
        Run run = following(Relative.class, ways).run().succeeded();

        run.behavedLike(java(Relative.class, ways).withoutAgent().run());
        Trace trace = merged(run);
        Slices children = trace.slices("generations below: 1");
        assertThat(children).extracting(ChildJvmIT::spawnOf).hasSize(2).containsOnly(trace.slice("process sh"));
        assertThat(trace.slices("generations below: 0"))
                .extracting(grandchild -> spawnOf(grandchild).track().pid())
                .containsExactly(
                        children.get(0).track().pid(), children.get(1).track().pid());
    }

    @Test
    void aScriptWhoseStderrIsItsStdoutIsLeftAloneAndCounted() throws Exception {
        Run run = following(Relative.class, "joined script").run().succeeded();

        run.behavedLike(java(Relative.class, "joined script").withoutAgent().run());
        assertThat(run.messages().get(0)).contains("(JVMs: 1)", "not followed").endsWith(": 1");
    }

    @Test
    void suchAScriptIsFollowedIfTheUserSetsTheVariable() throws Exception {
        Run run = following(Relative.class, "joined script")
                .withoutAgent()
                .env("JAVA_TOOL_OPTIONS", "-javaagent:" + Jvm.AGENT_JAR)
                .run();

        assertThat(spawnOf(merged(run).slice("generations below: 0")).name()).isEqualTo("process sh");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b+50%p 'c' \"d\"", "größe"})
    void jarAndOutputMayHaveOddPaths(String name) throws Exception {
        Path jar = Files.copy(
                Jvm.AGENT_JAR, Files.createDirectory(folder.resolve("jar")).resolve("x.jar"));
        // The shell spells the name, which this JVM's own locale might not.
        Path script = Files.writeString(folder.resolve("run.sh"), """
                odd="$(dirname "$0")/$(cat "$0.name")"
                mv "$(dirname "$0")/jar" "$odd" && cd "$odd" && "$@" && mv "$odd" "$(dirname "$0")/jar"
                """);
        Files.writeString(folder.resolve("run.sh.name"), name);

        Run run = following(Relative.class, "cleared script", "cleared")
                .agents("x.jar")
                .options("-Djava.io.tmpdir=" + folder)
                .through("sh", script.toString())
                .workingIn(folder)
                .run()
                .succeeded();

        assertThat(run.directory().resolve(mergedFile(run))).startsWith(jar.getParent());
        assertThat(spawnOf(merged(run).slice("generations below: 0")).name()).isEqualTo("process java");
    }

    @Test
    void childrenInheritTheSettingsInForce() throws Exception {
        Run run = java(Relative.class, "cleared script")
                .agents(Jvm.AGENT_JAR + "=follow_children=on,disable_categories=ompt,hidden")
                .options("-Drocprofsys.output_prefix=run")
                .set("disable_categories", "user")
                .set("perfetto_file", "t.pftrace")
                .run()
                .succeeded();

        assertThat(run.files())
                .filteredOn(file -> file.matches(".*/run-t-\\d+\\.pftrace"))
                .hasSize(2);
        assertThat(merged(run).slices().names())
                .contains("generations below: 0")
                .doesNotContain("optional");
    }

    @Test
    void aSecondRunInTheFolderMergesOnlyItsOwn() throws Exception {
        Jvm jvm = following(Relative.class, "direct")
                .set("time_output", "off")
                .workingIn(Files.createDirectory(folder.resolve("both")));
        Run first = jvm.run().succeeded();
        Run second = jvm.run().succeeded();

        Trace later = Trace.load(second.directory().resolve(mergedFile(second)).resolveSibling("merged-1.proto"));
        assertThat(spawnOf(merged(second).slice("generations below: 0")).track().pid())
                .isEqualTo(first.pid());
        assertThat(spawnOf(later.slice("generations below: 0")).track().pid()).isEqualTo(second.pid());
    }

    static class Lingering {
        public static void main(String[] args) throws Exception {
            // By then the drain has written the program's slice.
            Sampled.outwaitDrain(8);
            System.out.println("running");
            Thread.sleep(60_000);
        }
    }

    static class Leaving {
        public static void main(String[] args) throws Exception {
            Process child = Commands.java(Lingering.class).start();
            child.getInputStream().read();
            if (args[0].equals("kill")) {
                child.destroyForcibly().waitFor();
            }
            System.out.print(child.pid());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "leave"})
    void aChildThatIsKilledOrOutlivesItsParentIsMergedAsFarAsItGot(String way) throws Exception {
        Run run = following(Leaving.class, way).run().succeeded();

        long pid = Long.parseLong(run.stdout());
        boolean wasRunning =
                ProcessHandle.of(pid).map(ProcessHandle::destroyForcibly).orElse(false);
        assertThat(wasRunning).isEqualTo(way.equals("leave"));
        Slice program = Trace.loadUnfinished(run.directory().resolve(mergedFile(run)))
                .slice("process java")
                .targets()
                .inCategory("host")
                .one();
        assertThat(program.track().pid()).isEqualTo(pid);
        assertThat(program.isOpen()).isTrue();
    }

    @Test
    void aRuntimeThatTakesNoAgentsJustRuns() throws Exception {
        Path home = folder.resolve("runtime");
        int status = ToolProvider.findFirst("jlink")
                .orElseThrow()
                .run(System.out, System.err, "--add-modules", "java.base", "--output", home.toString());
        assertThat(status).isZero();

        Run run = following(Relative.class, "direct")
                .options("-Dchild.home=" + home)
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("1 null\n0 null\n0 true true\n");
        assertThat(run.messages().get(0)).contains("(JVMs: 1)", "not followed");
    }

    @Test
    void aChildThatArchivesItsClassesJustRuns() throws Exception {
        Run run = following(Relative.class, "archiving").run().succeeded();

        assertThat(run.stdout()).isEqualTo("1 null\n0 true true\n");
        assertThat(run.messages().get(0)).contains("(JVMs: 1)", "not followed");
    }

    @Test
    void nothingOfItLoadsWhenItIsOff() throws Exception {
        Run run =
                java(Relative.class, "direct").options("-Xlog:class+load").run().succeeded();

        assertThat(run.stdout())
                .contains("dev.rocprofsys.agent.Session")
                .doesNotContain("agent.children", "perfetto.merge");
        assertThat(run.trace().slices("process java")).hasSize(1);
    }

    private Jvm following(Class<?> program, String... arguments) {
        return java(program, arguments).set("follow_children", "on");
    }

    /** Where the arrow into the program that made this mark starts. */
    private static Slice spawnOf(Slice mark) {
        assertThat(mark.parent().category()).isEqualTo("host");
        return mark.parent().sources().one();
    }

    private static Trace merged(Run run) throws IOException {
        return Trace.load(run.directory().resolve(mergedFile(run)));
    }

    private static Path mergedFile(Run run) throws IOException {
        List<String> files = run.files().stream()
                .filter(file -> file.endsWith("/merged.proto"))
                .toList();
        assertThat(files).as(run.stderr()).hasSize(1);
        return Path.of(files.get(0));
    }
}
