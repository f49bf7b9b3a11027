package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChildProcessIT extends EndToEnd {
    static class Spawning {
        public static void main(String[] args) throws Exception {
            String[] command = {"/bin/sh", "-c", "sleep 0.1; exit 3"};
            Process child =
                    args[0].equals("exec") ? Runtime.getRuntime().exec(command) : new ProcessBuilder(command).start();
            System.out.print(child.pid());
            child.waitFor();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"start", "exec"})
    void anArrowLeadsFromTheSpawnToTheChildsLife(String way) throws Exception {
        Run run = java(Spawning.class, way).run().succeeded();

        long pid = Long.parseLong(run.stdout());
        Slices slices = run.trace().slices().inCategory("fork");
        Slice spawn = slices.named("ProcessBuilder.start")
                .on("main")
                .withArg("pid", pid)
                .one();
        Slice life = slices.named("process sh").one();
        assertThat(spawn.stringArg("command")).isEqualTo("/bin/sh");
        assertThat(life.args()).contains(entry("pid", pid), entry("exit_code", 3L));
        assertThat(life.sources()).containsExactly(spawn);
        assertThat(life.track().isThread()).isFalse();
        assertThat(life.end() - spawn.start()).isGreaterThanOrEqualTo(100 * MILLISECOND);
    }

    static class Piping {
        public static void main(String[] args) throws Exception {
            List<Process> stages = ProcessBuilder.startPipeline(
                    List.of(new ProcessBuilder("echo", "piped"), new ProcessBuilder("tr", "a-z", "A-Z")));
            stages.get(1).getInputStream().transferTo(System.out);
            for (Process stage : stages) {
                stage.waitFor();
            }
        }
    }

    @Test
    void eachStageOfAPipelineIsAChild() throws Exception {
        Run run = java(Piping.class).run().succeeded();

        assertThat(run.stdout()).isEqualTo("PIPED\n");
        Slices spawns = run.trace().slices("ProcessBuilder.start");
        assertThat(spawns)
                .extracting(
                        spawn -> spawn.targets().withArg("exit_code", 0L).one().name())
                .containsExactly("process echo", "process tr");
    }

    static class Neglecting {
        public static void main(String[] args) throws Exception {
            long pid = new ProcessBuilder("sh", "-c", "exit 7").start().pid();
            while (ProcessHandle.of(pid).isPresent()) {
                Thread.sleep(10);
            }
            Thread.sleep(500);
            Profiler.mark("long after");
            // Reads its input until this JVM is gone.
            new ProcessBuilder("cat").start();
        }
    }

    @Test
    void childrenAreFollowedThoughNobodyWaits() throws Exception {
        Trace trace = trace(Neglecting.class);

        assertThat(trace.slice("process sh").args()).containsEntry("exit_code", 7L);
        assertThat(trace.slice("process sh").end())
                .isLessThan(trace.slice("long after").start());
        assertThat(trace.slice("process cat").args()).containsKey("pid").doesNotContainKey("exit_code");
    }

    static class Overlapping {
        public static void main(String[] args) throws Exception {
            Process first = new ProcessBuilder("cat").start();
            Process second = new ProcessBuilder("cat").start();
            first.getOutputStream().close();
            first.waitFor();
            Thread.sleep(200);
            second.destroyForcibly().waitFor();
        }
    }

    @Test
    void overlappingChildrenKeepTheirOwnEnds() throws Exception {
        Slices lives = trace(Overlapping.class).slices("process cat");

        assertThat(lives).extracting(life -> life.longArg("exit_code")).containsExactly(0L, 137L);
        assertThat(lives.get(0).end())
                .isBetween(lives.get(1).start(), lives.get(1).end());
    }

    static class Misspelling {
        public static void main(String[] args) {
            for (List<String> command :
                    List.of(List.of("./no-such-program"), List.<String>of(), Arrays.asList("sh", null))) {
                try {
                    new ProcessBuilder(command).start();
                } catch (IOException | RuntimeException e) {
                    System.out.println(e);
                }
            }
            Profiler.mark("after");
        }
    }

    @Test
    void aFailedSpawnHasAnErrorAndThrowsAsUsual() throws Exception {
        Trace trace = java(Misspelling.class)
                .run()
                .behavedLike(java(Misspelling.class).withoutAgent().run())
                .trace();

        Slice spawn = trace.slices("ProcessBuilder.start")
                .withArg("command", "./no-such-program")
                .one();
        assertThat(spawn.args()).containsKey("error").doesNotContainKey("pid");
        assertThat(trace.slices().startingWith("process ")).isEmpty();
        assertThat(trace.slice("after").depth()).isOne();
    }
}
