package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.analysis.Analysis;
import dev.rocprofsys.e2e.programs.Tiny;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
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

    static class Flood {
        public static void main(String[] args) throws Exception {
            ExecutorService threads = (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            LongAdder done = new LongAdder();
            for (int i = 0; i < 1_000_000; i++) {
                threads.execute(done::increment);
            }
            threads.shutdown();
            threads.awaitTermination(1, TimeUnit.HOURS);
            System.out.println(done);
        }
    }

    @Test
    @Tag("clock")
    @EnabledForJreRange(min = JRE.JAVA_21)
    void theCarriersKeepUpWithAFloodThatWouldFillTheHeap(@TempDir Path folder) throws Exception {
        Run flood = configure(new Jvm(folder))
                .options("-Xmx64m")
                .command(Flood.class.getName())
                .run()
                .succeeded();

        assertThat(flood.stdout()).isEqualTo("1000000\n");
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
