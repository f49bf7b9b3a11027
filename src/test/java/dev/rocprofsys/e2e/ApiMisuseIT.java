package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApiMisuseIT extends EndToEnd {
    static class Unbalanced {
        public static void main(String[] args) {
            try (Region outer = Profiler.region("outer")) {
                Profiler.popRegion("never pushed");
                Profiler.popRegion("outer");
                Profiler.takeOver(12345);
                Profiler.mark("inside");
                Profiler.region("left open");
            }
            Profiler.mark("after");
            Profiler.pushRegion("never popped");
        }
    }

    @Test
    void strayPopsCloseNothingAndForgottenRegionsStillEnd() throws Exception {
        Trace trace = trace(Unbalanced.class);

        Slice outer = trace.slice("outer");
        assertThat(trace.slice("inside").parent()).isSameAs(outer);
        assertThat(trace.slice("left open").parent()).isSameAs(outer);
        assertThat(trace.slice("after").parent()).isSameAs(outer.parent());
        assertThat(trace.slice("never popped").end())
                .isLessThanOrEqualTo(outer.parent().end());
    }

    static class Nameless {
        public static void main(String[] args) {
            try (Region outer = Profiler.region("outer")) {
                for (String name : Arrays.asList(null, "")) {
                    Profiler.region(name).annotate("key", 1).close();
                    Profiler.region("io", name).close();
                    Profiler.pushRegion(name);
                    Profiler.popRegion(name);
                    Profiler.mark(name);
                    Profiler.counter(name, 1);
                    Profiler.progress(name);
                    outer.annotate(name, 1)
                            .annotate(name, 1.0)
                            .annotate(name, true)
                            .annotate(name, "text");
                }
                Profiler.progress("no map", null);
                Map<String, Object> holes = new HashMap<>();
                holes.put(null, 1);
                holes.put("value", null);
                Profiler.progress("holes", holes);
                Profiler.region(null, "no category").annotate("text", null).close();
            }
        }
    }

    @Test
    void nullAndEmptyNamesAreIgnored() throws Exception {
        Trace trace = trace(Nameless.class);

        Slice outer = trace.slice("outer");
        assertThat(outer.args()).isEmpty();
        assertThat(trace.slices().where(slice -> slice.isWithin(outer)).names())
                .containsExactly("outer", "no map", "holes", "no category");
        assertThat(trace.tracks()).extracting(Track::name).doesNotContain("", "null");
    }

    static class ClosedTwice {
        public static void main(String[] args) {
            Region first = Profiler.region("first");
            first.close();
            try (Region second = Profiler.region("second")) {
                first.annotate("stale", true).close();
                Profiler.mark("inside");
            }
        }
    }

    @Test
    void aClosedRegionCannotTouchTheNextOne() throws Exception {
        Trace trace = trace(ClosedTwice.class);

        assertThat(trace.slice("inside").parent()).isSameAs(trace.slice("second"));
        assertThat(trace.slice("second").args()).isEmpty();
    }

    static class ClosedElsewhere {
        public static void main(String[] args) throws InterruptedException {
            Region region = Profiler.region("handed over");
            Thread closer = new Thread(() -> {
                try (Region own = Profiler.region("closing")) {
                    region.close();
                    Profiler.mark("closed");
                }
            });
            closer.start();
            closer.join();
            Profiler.region("later").close();
        }
    }

    @Test
    void aRegionClosedOnAnotherThreadEndsThen() throws Exception {
        Trace trace = trace(ClosedElsewhere.class);

        Slice region = trace.slices("handed over").on("main").one();
        assertThat(region.end())
                .isBetween(trace.slice("closing").start(), trace.slice("later").start());
        assertThat(trace.slice("closed").parent()).isSameAs(trace.slice("closing"));
        assertThat(trace.slice("later").parent()).isSameAs(region.parent());
    }

    static class Deep {
        static final int LEVELS = 600;

        public static void main(String[] args) {
            descend(LEVELS);
            Profiler.mark("after");
        }

        static void descend(int levels) {
            if (levels > 0) {
                try (Region level = Profiler.region("level")) {
                    descend(levels - 1);
                    level.annotate("levels", levels);
                }
            } else {
                Profiler.mark("bottom");
            }
        }
    }

    @Test
    void nestingPastPerfettosLimitIsDroppedAndCounted() throws Exception {
        Trace trace = trace(Deep.class);

        // Of 512 levels, the program's slice takes the first and instants take the last.
        Slices levels = trace.slices("level");
        assertThat(levels.size()).isEqualTo(510);
        assertThat(levels).allMatch(level -> level.longArg("levels") == Deep.LEVELS + 1 - level.depth());
        assertThat(trace.slice("bottom").depth()).isEqualTo(511);
        assertThat(trace.droppedEvents()).isEqualTo(Deep.LEVELS - levels.size());
        assertThat(trace.slice("after").depth()).isOne();
    }

    static class OddText {
        public static void main(String[] args) {
            Profiler.region("n".repeat(1 << 20))
                    .annotate("text", "t".repeat(1 << 20))
                    .close();
            Profiler.mark("half a pair \ud83d");
            Profiler.mark("x" + "🚀".repeat(4096));
        }
    }

    @Test
    void longTextIsCutAndBrokenTextIsRepaired() throws Exception {
        Slices user = trace(OddText.class).slices().inCategory("user");

        assertThat(user).hasSize(3);
        assertThat(user.get(0).name()).hasSize(4096);
        assertThat(user.get(0).stringArg("text")).hasSize(4096);
        assertThat(user.get(1).name()).startsWith("half a pair ");
        assertThat(user.get(2).name()).startsWith("x🚀").hasSizeLessThanOrEqualTo(4096);
    }

    static class ManyNames {
        static final int COUNT = 1_000_000;

        public static void main(String[] args) {
            for (int i = 0; i < COUNT; i++) {
                Profiler.region("name " + i).close();
            }
        }
    }

    @Test
    void aMillionDistinctNamesAreAllKept() throws Exception {
        List<String> names = trace(ManyNames.class).slices().inCategory("user").names();

        assertThat(names.size()).isEqualTo(ManyNames.COUNT);
        assertThat(IntStream.range(0, ManyNames.COUNT)
                        .filter(i -> !names.get(i).equals("name " + i))
                        .findFirst())
                .as("the first wrong name")
                .isEmpty();
    }

    @Test
    void aMillionDistinctNamesFitASmallHeapAndAnyLossIsCounted() throws Exception {
        // A dropped GC pause or thread time would count as a loss too.
        Trace trace = java(ManyNames.class)
                .set("disable_categories", "jvm,pthread")
                .set("use_process_sampling", "off")
                .set("use_sampling", "off")
                .options("-Xmx24m")
                .run()
                .succeeded()
                .trace();

        int kept = trace.slices().inCategory("user").size();
        assertThat(kept).isPositive();
        assertThat(kept + trace.droppedEvents()).isEqualTo(ManyNames.COUNT);
    }
}
