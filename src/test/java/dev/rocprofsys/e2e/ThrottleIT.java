package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.e2e.programs.Tiny;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ThrottleIT extends Scenarios {
    private static final String BLIP = "task Tiny$Blip";
    private static final String TREE = "task Tiny$Tree";

    ThrottleIT() {
        super(Tiny.class);
    }

    static Stream<Arguments> runs() {
        return Stream.of(
                Arguments.of(BLIP, Tiny.RUNS + Tiny.SLOW_RUNS), Arguments.of(TREE, (2 << Tiny.TREE_DEPTH) - 1 + 7));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void eachRunIsRecordedOrCounted(String kind, int runs) throws Exception {
        long counted =
                run.metadata().getAsJsonObject("throttled_tasks").get(kind).getAsLong();

        assertThat(counted).isPositive().isEqualTo(runs - trace.slices(kind).size());
        assertThat(trace.counter(kind + " (throttled)")).isSorted().endsWith((double) counted);
    }

    @Test
    void theReportTellsCountedTasksFromMethodsThatAreNoLongerTraced() throws Exception {
        assertThat(Analysis.of(run.traceFile(), share -> {}).report().notes())
                .anyMatch(note -> note.contains("only counted"))
                .noneMatch(note -> note.contains("stopped tracing"));
    }

    @Test
    void aKindThatBecomesLongIsRecordedAgain() {
        assertThat(tasksOf("executorSlowsDown")).hasSizeBetween(Tiny.SLOW_RUNS - 3, Tiny.SLOW_RUNS);
    }

    @Test
    void theRegionAroundThrottledTasksIsKept() {
        assertThat(trace.slices("parallel Tiny.forkJoin")).hasSize(2);
    }

    static class Unthrottled {
        static final int RUNS = 110_000;

        public static void main(String[] args) throws Exception {
            Tiny.runBlips(RUNS, false);
        }
    }

    @Test
    void itCanBeSwitchedOff(@TempDir Path folder) throws Exception {
        Run off = configure(new Jvm(folder))
                .set("throttle", "off")
                .command(Unthrottled.class.getName())
                .run()
                .succeeded();

        assertThat(off.trace().slices(BLIP).size()).isEqualTo(Unthrottled.RUNS);
        assertThat(off.metadata().getAsJsonObject("throttled_tasks").keySet()).isEmpty();
    }
}
