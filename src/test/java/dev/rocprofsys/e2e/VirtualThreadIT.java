package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Virtual;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadIT extends Scenarios {
    VirtualThreadIT() {
        super(Virtual.class);
    }

    @Test
    void eachLifeKeepsItsRegionsAcrossUnmounts() {
        assertThat(trace.slices("inner")).hasSize(50).allSatisfy(inner -> {
            Slice life = inner.parent().parent();
            assertThat(inner.parent().longArg("id")).isEqualTo(inner.longArg("id"));
            assertThat(life.name()).isEqualTo("VirtualThread.run");
            assertThat(life.track().name()).isEqualTo("Virtual threads");
            assertThat(life.sources().named("Thread.start").one().track().tid()).isEqualTo(life.longArg("parent_tid"));
        });
    }

    @Test
    void theSchedulersTasksStayOut() {
        assertThat(during("unmounts")).extracting(Slice::category).doesNotContain("task", "ompt");
    }

    @Test
    void theJdksPollersStayOutToo() {
        assertThat(during("socket").named("VirtualThread.run")).hasSize(1);
        assertThat(tasksOf("socket")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"join", "timedJoin"})
    void aLifeWakesWhoeverJoinsIt(String scenario) {
        assertThat(releaserOf(during(scenario).named("Thread.join").one())).isEqualTo(around(scenario));
    }

    @Test
    void oneVirtualThreadWakesAnother() {
        Slice wait = during("latch").named("CountDownLatch.await").one();

        assertThat(releaserOf(wait).parent()).isNotEqualTo(wait.parent());
        assertThat(releaserOf(wait).parent().name()).isEqualTo("VirtualThread.run");
    }

    @Test
    void aThreadPerTaskExecutorIsAnExecutor() {
        Slices tasks = tasksOf("perTask");

        assertThat(tasks).hasSize(10).allSatisfy(Scenarios::assertQueuedSinceItsSubmission);
        assertThat(tasks.names()).allMatch(name -> name.matches("task (Play|Virtual)\\.lambda.*"));
        assertThat(tasks.stream()
                        .map(task -> submissionOf(task).stringArg("pool"))
                        .distinct())
                .containsExactly("request", "ThreadPerTaskExecutor");
    }

    @Test
    void aPoolOfVirtualThreadsIsNamedAfterThem() {
        assertThat(submissionOf(around("pooled")).stringArg("pool")).isEqualTo("pooled");
    }
}
