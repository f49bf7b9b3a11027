package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.perfetto.testing.Trace;
import org.junit.jupiter.api.Test;

class SelectedRegionsIT extends EndToEnd {
    static class Stepping {
        public static void main(String[] args) throws Exception {
            try (Region outer = Profiler.region("all steps")) {
                for (int step = 0; step < 3; step++) {
                    try (Region region = Profiler.region("step " + step)) {
                        String name = "helper " + step;
                        Thread helper = new Thread(() -> Profiler.mark(name));
                        helper.start();
                        helper.join();
                        region.annotate("step", step);
                    }
                }
            }
            Profiler.popRegion("pushed");
            Profiler.pushRegion("pushed");
            Profiler.mark("inside");
            Profiler.popRegion("pushed");
            Profiler.mark("after");
        }
    }

    @Test
    void onlyWhatBeginsInsideASelectedRegionIsRecorded() throws Exception {
        Run run = java(Stepping.class)
                .set("selected_regions", "step 1, pushed")
                .run()
                .succeeded();

        Trace trace = run.trace();
        assertThat(trace.slices().inCategory("user").names())
                .containsExactlyInAnyOrder("step 1", "helper 1", "pushed", "inside");
        assertThat(trace.slice("step 1").longArg("step")).isEqualTo(1);
        assertThat(Runtimes.refusals(run)).isEmpty();
    }

    @Test
    void aRegionThatNeverOpensGetsOneLine() throws Exception {
        Run run = java(Stepping.class).set("selected_regions", "step 9").run().succeeded();

        assertThat(Runtimes.refusals(run)).singleElement().asString().contains("SELECTED_REGIONS");
    }
}
