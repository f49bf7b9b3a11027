package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Futures;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FutureIT extends Scenarios {
    FutureIT() {
        super(Futures.class);
    }

    @ParameterizedTest
    @CsvSource({
        "first, inline",
        "inline, async",
        "root, branch 1",
        "root, branch 2",
        "root, branch 3",
        "outer, composing",
        "failing, recovering"
    })
    void anArrowLeadsFromStageToStage(String source, String dependent) {
        assertThat(causesOf(around(dependent))).containsExactly(around(source));
    }

    @Test
    void anInlineStageFollowsItsSourceOnTheSameThread() {
        Slice first = around("first");
        Slice inline = around("inline");

        assertThat(inline.track()).isEqualTo(first.track());
        assertThat(inline.start()).isGreaterThanOrEqualTo(first.end());
        assertThat(inline.args()).doesNotContainKey("queue_wait_ns");
    }

    @ParameterizedTest
    @ValueSource(strings = {"async", "branch 3"})
    void anAsynchronousStageIsSubmitted(String stage) {
        assertQueuedSinceItsSubmission(around(stage));
    }

    @Test
    void aCombinationHasAnArrowFromEachSource() {
        assertThat(around("both").sources()).containsExactlyInAnyOrder(around("left"), around("right"));
    }

    @ParameterizedTest
    @CsvSource({"chain, async", "combine, both", "compose, inner", "allOf, last", "anyOf, winner", "failure, recovering"
    })
    void aJoinIsEndedByTheStageThatDecided(String scenario, String stage) {
        assertThat(releaserOf(during(scenario).named("CompletableFuture.join").one()))
                .isEqualTo(around(stage));
    }

    @ParameterizedTest
    @CsvSource({"byHand, Future.get, completer", "overruled, CompletableFuture.join, watchdog"})
    void completingByHandIsAnInstant(String scenario, String wait, String thread) {
        Slice releaser = releaserOf(during(scenario).named(wait).one());

        assertThat(releaser.name()).isEqualTo("CompletableFuture.complete");
        assertThat(releaser.track().name()).isEqualTo(thread);
    }

    @Test
    void onlyTheStageThatThrewHasTheException() {
        assertThat(tasksOf("failure").where(task -> task.args().containsKey("exception")))
                .containsExactly(around("failing"));
        assertThat(around("failing").stringArg("exception")).isEqualTo("java.lang.NumberFormatException");
    }

    @Test
    void aStageThatAFailureSkipsIsNotDrawn() {
        Slices tasks = tasksOf("skipped");

        assertThat(tasks).hasSize(2);
        assertThat(releaserOf(during("skipped").named("CompletableFuture.join").one())
                        .track())
                .isEqualTo(tasks.named("task Integer.parseInt").one().track());
    }

    @Test
    void aTimeoutHasNoArrow() {
        assertThat(wakesOf(during("timeout").named("Future.get").one())).isEmpty();
    }
}
