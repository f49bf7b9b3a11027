package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Parallel;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelRegionIT extends EndToEnd {
    @Test
    void aStreamIsARegionNamedForItsCaller() throws Exception {
        Slices slices = slicesOf("stream");

        Slice region = slices.startingWith("parallel ").on("main").one();
        assertThat(region.name()).isEqualTo("parallel Parallel.stream");
        assertThat(region.args()).contains(entry("parallelism", 3L), entry("package", Parallel.class.getPackageName()));
        assertThat(slices.startingWith("task ").names()).containsOnly("task Parallel.stream");
        assertArrowsLeadToEveryWorker(region, slices);
    }

    @Test
    void aSequentialStreamRecordsNothing() throws Exception {
        assertThat(slicesOf("sequentialStream")).isEmpty();
    }

    @Test
    void aStreamInsideAnotherPoolHasThatPoolsParallelism() throws Exception {
        Slice region =
                slicesOf("streamInOwnPool").named("parallel Parallel.stream").one();

        assertThat(region.longArg("parallelism")).isEqualTo(2);
    }

    @Test
    void nestedStreamsAreRegionsOfTheirOwn() throws Exception {
        Slices slices = slicesOf("nestedStreams");

        Slice outer = slices.named("parallel Parallel.nestedStreams").one();
        assertThat(slices.named("parallel Parallel.stream")).hasSize(4).allMatch(inner -> descendsFrom(outer, inner));
    }

    @Test
    void aStreamThatThrowsEndsItsRegion() throws Exception {
        Slices slices = slicesOf("failingStream");

        assertThat(slices.named("parallel Parallel.failingStream").one().end())
                .isLessThanOrEqualTo(
                        slices.named("parallel Parallel.stream").one().start());
    }

    @Test
    void arrayOperationsAreRegionsUnlessTooSmallToSplit() throws Exception {
        Slices slices = slicesOf("arrays");

        assertThat(slices.startingWith("parallel ").names())
                .containsExactly("parallel Parallel.sort", "parallel Parallel.prefix", "parallel Parallel.setAll");
        assertThat(slices.startingWith("task ").names())
                .containsOnly("task Parallel.sort", "task Parallel.prefix", "task Parallel.setAll");
    }

    @ParameterizedTest
    @CsvSource({"commonPool, 3", "ownPool, 2"})
    void everyForkedTaskHasOneArrowIn(String caller, long parallelism) throws Exception {
        Slices slices = slicesOf(caller);

        Slice region = slices.startingWith("parallel ").on("main").one();
        assertThat(region.name()).isEqualTo("parallel Parallel." + caller);
        assertThat(region.longArg("parallelism")).isEqualTo(parallelism);
        Slices tasks = slices.named("task Parallel$Split");
        assertThat(tasks).hasSize(16);
        assertThat(tasks.subList(1, 16))
                .as("all but the root")
                .allMatch(task -> task.sources().size() == 1);
        assertArrowsLeadToEveryWorker(region, slices);
    }

    @Test
    void aLongRunningTaskStillPointsToWhatItForks() throws Exception {
        Slices slices = slicesOf("slowFork");

        Slice forker = slices.named("task Parallel$LateFork").one();
        assertThat(slices.named("task Parallel$Split").one().sources().one()).matches(tail -> tail.isWithin(forker));
    }

    @Test
    void useOmptSwitchesRegionsOff() throws Exception {
        Trace trace =
                java(Everything.class).set("use_ompt", "off").run().succeeded().trace();

        assertThat(trace.slices())
                .extracting(Slice::category)
                .contains("pthread", "fork")
                .doesNotContain("ompt");
    }

    private Slices slicesOf(String method) throws Exception {
        return java(Parallel.class, method)
                .options("-Djava.util.concurrent.ForkJoinPool.common.parallelism=3")
                .run()
                .succeeded()
                .trace()
                .slices()
                .inCategory("ompt");
    }

    private static void assertArrowsLeadToEveryWorker(Slice region, Slices slices) {
        assertThat(slices.startingWith("task ").where(task -> !task.track().equals(region.track())))
                .isNotEmpty()
                .allMatch(task -> task.sources().size() == 1, "has one arrow in")
                .allMatch(task -> descendsFrom(region, task), "descends from " + region);
    }

    /** Follows arrows backwards, or where there is none, the nesting outwards. */
    private static boolean descendsFrom(Slice region, Slice slice) {
        if (slice == null || slice.equals(region)) {
            return slice != null;
        }
        return descendsFrom(
                region,
                slice.sources().isEmpty() ? slice.parent() : slice.sources().one());
    }
}
