package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocprofsys.e2e.programs.Service;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachIT extends EndToEnd {
    private interface Visit {
        void to(String pid) throws Exception;
    }

    @Test
    void aServiceIsRecordedAgainAndAgainAndLeftAsItWas() throws Exception {
        List<Run> recordings = new ArrayList<>();
        Run service = serve(service(), pid -> {
            assertThat(attach().run().succeeded().stdout()).contains(pid + " " + Service.class.getName());
            recordings.add(attach("-d", "2", pid).run());
            recordings.add(attach("-d", "2", "-I", Service.class.getName() + "::step", pid)
                    .run());
            Path config = Files.writeString(folder.resolve("my.cfg"), "output_path = from the file\n");
            recordings.add(attach("-d", "2", "-c", config.toString(), pid).run());
        });

        for (Run recording : recordings) {
            Trace trace = recording.succeeded().trace();
            // A task that was submitted just before has no arrow, which a third line says.
            assertThat(recording.messages())
                    .noneMatch(line -> line.contains("Not recording"))
                    .first()
                    .asString()
                    .contains(recording.traceFile().toString());
            assertThat(trace.slices("request").on("main")).hasSizeGreaterThan(10);
            assertThat(trace.slices("Service").on("main")).hasSize(1);
            assertThat(trace.slices("Thread.run")
                            .on("idle for ever")
                            .one()
                            .track()
                            .tid())
                    .isLessThan(1 << 22);
            assertThat(trace.slices("Service.handle")).hasSizeGreaterThan(10);
            assertThat(trace.samples("java.cpu")).isNotEmpty();
            assertEachRunFollowsItsOwnSubmission(trace);
        }
        assertThat(recordings)
                .extracting(run -> run.trace().slices("Service.step").isEmpty())
                .containsExactly(true, false, true);
        assertThat(recordings.get(2).files()).allMatch(file -> file.startsWith("from the file/"));
        assertThat(service.succeeded().stdout().lines()).containsExactly("serving", "link 0");
        assertThat(service.messages()).isEmpty();
        assertThat(service.files()).isEmpty();
    }

    private static void assertEachRunFollowsItsOwnSubmission(Trace trace) {
        Slices submissions = trace.slices("submit");
        Slices tasks = trace.slices("task Service.handle")
                .where(task -> !task.sources().isEmpty());
        assertThat(tasks.size()).isGreaterThan(10).isGreaterThanOrEqualTo(submissions.size() - 2);
        assertThat(tasks)
                .allSatisfy(task -> assertThat(submissions.where(
                                other -> other.start() > task.sources().one().start() && other.start() < task.start()))
                        .isEmpty());
    }

    @Test
    void aSignalEndsTheRecordingAndSoDoesAKill() throws Exception {
        List<Run> recordings = new ArrayList<>();
        Run service = serve(service(), pid -> {
            attach(pid).runUntil("until Ctrl-C", ProcessHandle::destroyForcibly);
            Run next;
            do {
                next = attach(pid).set("trace_thread_locks", "on").runUntil("until Ctrl-C", ProcessHandle::destroy);
            } while (next.stderr().contains("another attach command"));
            recordings.add(next);
        });

        assertThat(recordings.get(0).succeeded().trace().slices("Service")).hasSize(1);
        assertThat(service.succeeded().stdout().lines()).containsExactly("serving", "link 0");
    }

    @Test
    void aProgramThatEndsMeanwhileLeavesItsTrace() throws Exception {
        List<Run> recordings = new ArrayList<>();
        serve(service(), pid -> recordings.add(attach(pid).runUntil("until Ctrl-C", command -> stopService())));

        assertThat(recordings.get(0).succeeded().trace().slices("Service")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+DisableAttachMechanism", "-XX:-EnableDynamicAgentLoading"})
    void aJvmThatForbidsItIsNamedAndUnharmed(String flag) throws Exception {
        Run service = serve(service().options(flag), pid -> assertRefused(pid, "it forbids"));

        assertThat(service.succeeded().stdout().lines()).containsExactly("serving", "link 0");
    }

    @Test
    void aJvmThatHasTheAgentKeepsItsRecording() throws Exception {
        Run service = serve(service().agents(Jvm.AGENT_JAR), pid -> assertRefused(pid, "started with the agent"));

        assertThat(service.succeeded().trace().slices("request")).isNotEmpty();
    }

    @Test
    void anotherProgramGetsNoSignalAndADeadOneIsNamed() throws Exception {
        Process sleep = new ProcessBuilder("sleep", "60").start();
        try {
            assertRefused(Long.toString(sleep.pid()), "not a JVM");
            assertThat(sleep.isAlive()).isTrue();
        } finally {
            sleep.destroy();
        }
        sleep.waitFor();
        assertRefused(Long.toString(sleep.pid()), "no such process");
    }

    @Test
    void anotherUsersProcessIsNamed() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can start one");
        Process sleep = new ProcessBuilder("setpriv", "--reuid=65534", "sh", "-c", "echo; exec sleep 60").start();
        try {
            assertThat(sleep.getInputStream().read()).isEqualTo('\n');
            assertRefused(Long.toString(sleep.pid()), "another user");
        } finally {
            sleep.destroy();
        }
    }

    private void assertRefused(String pid, String reason) throws Exception {
        Run run = attach("-d", "1", pid).run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.stderr().lines()).singleElement().asString().contains("Cannot attach to " + pid, reason);
        assertThat(run.files()).isEmpty();
    }

    private Jvm attach(String... arguments) {
        return java().withoutAgent()
                .command("-jar", Jvm.AGENT_JAR.toString(), "attach")
                .command(arguments);
    }

    private Jvm service() {
        return java(Service.class, stopFile().toString()).withoutAgent().options("-XX:+EnableDynamicAgentLoading");
    }

    private Run serve(Jvm service, Visit visit) throws Exception {
        return service.runUntil("serving", process -> {
            try {
                visit.to(Long.toString(process.pid()));
            } catch (Exception e) {
                throw new AssertionError(e);
            } finally {
                stopService();
            }
        });
    }

    private void stopService() {
        try {
            Files.write(stopFile(), new byte[0]);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private Path stopFile() {
        return folder.resolve("stop");
    }
}
