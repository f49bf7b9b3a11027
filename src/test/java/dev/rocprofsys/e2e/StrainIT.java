package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Strain;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program that exhausts its stack, heap, carriers or disk goes on as it would without the agent. */
class StrainIT extends EndToEnd {
    /** The JVM prints this under any agent that watches classes load. */
    private static final String JVMS_COMPLAINT = "java.lang.instrument ASSERTION FAILED";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void manyThreadsLoadWhatTheAgentWeavesAndUses(boolean cached) throws Exception {
        Jvm jvm = java(Strain.class, "classLoading", "32").set("instrument", "java.util.*,java.sql.*");

        assertRecovers(cached ? jvm : jvm.env("XDG_CACHE_HOME", folder));
    }

    @Test
    void classesLoadAndTasksRunAtTheEndOfTheStack() throws Exception {
        Run run = java(Strain.class, "stack", "20")
                .options("-Xss256k")
                .set("instrument", Strain.class.getName() + "*")
                .run();

        assertThat(run.exitCode()).isZero();
        assertThat(run.trace().slice("recovered").parent().name()).isEqualTo("Strain.main");
        assertThat(run.otherStderr()).allMatch(line -> line.contains(JVMS_COMPLAINT));
    }

    @Test
    void recordingResumesOnceTheHeapIsFreeAgain() throws Exception {
        Run run = java(Strain.class, "heap", "2").options("-Xmx32m").run();

        assertThat(run.exitCode()).as(run.stdout()).isZero();
        assertThat(run.otherStderr()).allMatch(line -> line.contains(JVMS_COMPLAINT));
        assertThat(run.trace().slice("recovered").depth()).isEqualTo(1);
    }

    @Test
    void millionsOfCancelledAndRejectedTasksFitASmallHeap() throws Exception {
        assertRecovers(java(Strain.class, "tasks", "2000000").options("-Xmx64m"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    @EnabledForJreRange(min = JRE.JAVA_21)
    void fewCarriersRunManyVirtualThreadsBetweenCollections(int carriers) throws Exception {
        assertRecovers(java(Strain.class, "virtualThreads", "100000")
                .options("-Djdk.virtualThreadScheduler.parallelism=" + carriers, "-Xmx256m"));
    }

    static class Steady {
        public static void main(String[] args) {
            for (int i = 0; i < 20_000_000; i++) {
                Profiler.region("step").close();
            }
            System.out.println("done");
        }
    }

    @Test
    void aStalledDiskStallsNeitherTheProgramNorItsExit() throws Exception {
        Path out = Files.createDirectory(folder.resolve("out"));
        // The ring's next part is a pipe that nobody reads.
        Process mkfifo = new ProcessBuilder("mkfifo", out + "/.perfetto-trace.proto.0.part").start();
        assertThat(mkfifo.waitFor()).isZero();

        Run run = java(Steady.class)
                .agents(Jvm.AGENT_JAR + "=output_path=" + out + ",time_output=off,use_pid=off")
                .set("perfetto_buffer_size_kb", 1024)
                .options("-Xmx64m")
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("done\n");
        assertThat(run.messages()).singleElement().asString().contains("Gave up waiting for the disk");
        assertThat(Trace.loadUnfinished(out.resolve("perfetto-trace.proto")).slices("step"))
                .isNotEmpty();
    }

    static class ManyIdleThreads {
        @SuppressWarnings("ThreadPriorityCheck")
        public static void main(String[] args) throws InterruptedException {
            for (int i = 0; i < 1_000; i++) {
                Thread idle = new Thread(LockSupport::park);
                idle.setDaemon(true);
                idle.start();
                // One at a time, since the stack of a thread that waits for a class's monitor does take a safepoint.
                while (idle.getState() != Thread.State.WAITING && idle.isAlive()) {
                    Thread.yield();
                }
            }
            Thread.sleep(2_500);
        }
    }

    @Test
    void samplingAThousandThreadsNeverStopsThemAllForTheirStacks() throws Exception {
        Run run = java(ManyIdleThreads.class)
                .options("-Xlog:safepoint:file=safepoints.txt")
                .run()
                .succeeded();

        assertThat(run.trace().samples("java.cpu")).isNotEmpty();
        assertThat(Files.readAllLines(run.directory().resolve("safepoints.txt")))
                .hasSizeBetween(1, 50)
                .noneMatch(line -> line.contains("ThreadDump") || line.contains("StackTrace"));
    }

    private static void assertRecovers(Jvm jvm) throws Exception {
        Run run = jvm.run().succeeded();

        assertThat(run.stdout()).isEqualTo("done\n");
        assertThat(run.trace().slice("recovered").depth()).isEqualTo(1);
        assertThat(run.messages()).noneMatch(line -> line.contains("Not recording") || line.contains("has stopped"));
    }
}
