package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Play;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Base of the tests that share one run, in which {@link Play} goes through the scenarios of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Scenarios {
    private final Class<?> program;
    Run run;
    Trace trace;

    Scenarios(Class<?> program) {
        this.program = program;
    }

    Jvm configure(Jvm jvm) {
        return jvm.classPath(Jvm.TEST_CLASSES, Jvm.API_JAR);
    }

    @BeforeAll
    void play(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        run = configure(new Jvm(folder))
                .command(Play.class.getName(), program.getName())
                .run()
                .succeeded();
        trace = run.trace();
    }

    @Test
    void nothingIsLost() {
        assertThat(trace.droppedEvents()).as(run.stderr()).isZero();
        assertThat(run.stderr()).doesNotContain("Not recording");
    }

    /** What began on any thread while the scenario ran. */
    Slices during(String scenario) {
        Slice region = trace.slices(scenario).inCategory("scenario").one();
        return trace.slices().where(slice -> slice.start() > region.start() && slice.start() < region.end());
    }

    Slices tasksOf(String scenario) {
        return during(scenario).inCategory("task").startingWith("task ");
    }

    /** The slice in which the program set that mark. */
    Slice around(String mark) {
        return trace.slices(mark).inCategory("user").one().parent();
    }

    static Slice submissionOf(Slice task) {
        return task.sources().named("submit").one();
    }

    /** The arrows into a task that do not come from its submission. */
    static Slices causesOf(Slice task) {
        return task.sources().where(source -> !source.name().equals("submit"));
    }

    Slices wakesOf(Slice wait) {
        return trace.slices("wake").where(wake -> wake.isWithin(wait));
    }

    /** Where the one arrow into a wait starts. */
    Slice releaserOf(Slice wait) {
        Slice wake = wakesOf(wait).one();
        assertThat(wait.end() - wake.start()).isBetween(0L, 1L);
        return wake.sources().one();
    }

    /** Requires that the task has one submission to itself, and has queued since then. */
    static void assertQueuedSinceItsSubmission(Slice task) {
        Slice submission = submissionOf(task);
        assertThat(submission.targets()).containsExactly(task);
        assertThat(task.longArg("queue_wait_ns")).isEqualTo(task.start() - submission.start());
    }
}
