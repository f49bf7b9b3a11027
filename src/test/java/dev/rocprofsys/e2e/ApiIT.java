package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiIT extends EndToEnd {
    @Test
    void theProgramIsOneSliceOnTheMainThreadOfANamedProcess() throws Exception {
        Run run = java(Hello.class).run().succeeded();

        Trace trace = run.trace();
        Slice program = trace.slices("Hello").inCategory("host").on("main").one();
        assertThat(program.track().pid()).isEqualTo(run.pid());
        assertThat(trace.slice("greet").parent()).isSameAs(program);
        assertThat(trace.tracks())
                .filteredOn(Track::isProcess)
                .extracting(Track::name)
                .containsExactly("Hello");
        assertThat(trace.slices("data loss")).isEmpty();
    }

    static class Nested {
        public static void main(String[] args) throws InterruptedException {
            try (Region outer = Profiler.region("outer")) {
                try (Region inner = Profiler.region("io", "naïve 🚀")) {
                    Thread.sleep(20);
                }
                Profiler.pushRegion("pushed");
                Profiler.mark("mark");
                Profiler.popRegion("pushed");
            }
            Profiler.mark("after");
        }
    }

    @Test
    void regionsNestAndLastAsLongAsTheirCode() throws Exception {
        Trace trace = trace(Nested.class);

        Slice outer = trace.slices("outer").inCategory("user").one();
        Slice inner = trace.slices("naïve 🚀").inCategory("io").one();
        Slice pushed = trace.slices("pushed").inCategory("user").one();
        assertThat(inner.duration()).isGreaterThanOrEqualTo(20 * MILLISECOND);
        assertThat(List.of(inner, pushed)).extracting(Slice::parent).containsOnly(outer);
        assertThat(trace.slices("mark")
                        .inCategory("user")
                        .where(Slice::isInstant)
                        .one()
                        .parent())
                .isSameAs(pushed);
        assertThat(trace.slice("after").parent()).isSameAs(outer.parent());
    }

    static class Annotated {
        public static void main(String[] args) {
            try (Region outer = Profiler.region("outer")) {
                outer.annotate("long", Long.MIN_VALUE).annotate("double", 0.25).annotate("last", 1);
                try (Region inner = Profiler.region("inner")) {
                    outer.annotate("flag", true);
                    inner.annotate("own", "é");
                }
                outer.annotate("last", "wins");
            }
        }
    }

    @Test
    void annotationsKeepTheirTypeAndTheirRegion() throws Exception {
        Trace trace = trace(Annotated.class);

        assertThat(trace.slice("outer").args())
                .isEqualTo(Map.of("long", Long.MIN_VALUE, "double", 0.25, "flag", true, "last", "wins"));
        assertThat(trace.slice("inner").args()).isEqualTo(Map.of("own", "é"));
    }

    static class Counting {
        public static void main(String[] args) throws InterruptedException {
            Profiler.counter("depth", 17);
            Thread other = new Thread(() -> Profiler.counter("depth", -2.5));
            other.start();
            other.join();
            Profiler.counter("depth", 0);
        }
    }

    @Test
    void allThreadsFeedOneCounterTrackOfTheProcess() throws Exception {
        Run run = java(Counting.class).run().succeeded();

        assertThat(run.trace().counter("depth")).containsExactly(17.0, -2.5, 0.0);
        assertThat(run.trace().tracks())
                .filteredOn(track -> track.name().equals("depth"))
                .extracting(Track::pid)
                .containsExactly(run.pid());
    }

    static class Progressing {
        public static void main(String[] args) {
            Profiler.progress("plain");
            Profiler.progress("request", Map.of("bytes", 512, "ratio", 0.5, "hit", true, "path", "/a"));
            Profiler.progress("odd", Map.of("unit", TimeUnit.DAYS, "list", new ArrayList<>(List.of("private"))));
        }
    }

    @Test
    void progressPointsAreInstantsWithTheirAnnotations() throws Exception {
        Slices points = trace(Progressing.class).slices().inCategory("causal").where(Slice::isInstant);

        assertThat(points.names()).containsExactly("plain", "request", "odd");
        assertThat(points)
                .extracting(Slice::args)
                .containsExactly(
                        Map.of(),
                        Map.of("bytes", 512L, "ratio", 0.5, "hit", true, "path", "/a"),
                        Map.of("unit", "DAYS", "list", "java.util.ArrayList"));
    }

    static class HandingOff {
        public static void main(String[] args) {
            try (Region produce = Profiler.region("produce")) {
                long link = Profiler.handOff();
                new Thread(() -> consume(link)).start();
            }
        }

        static void consume(long link) {
            try (Region consume = Profiler.region("consume")) {
                Profiler.takeOver(link);
            }
        }
    }

    @Test
    void aHandOffIsAnArrowBetweenThreads() throws Exception {
        Trace trace = trace(HandingOff.class);

        Slice head = trace.slices()
                .where(slice -> slice.isWithin(trace.slice("consume"))
                        && !slice.sources().isEmpty())
                .one();
        assertThat(head.sources().one()).matches(tail -> tail.isWithin(trace.slice("produce")));
    }

    static class Pausing {
        public static void main(String[] args) throws InterruptedException {
            Region spanning = Profiler.region("spanning");
            Profiler.stopTrace();
            markOnTwoThreads("all paused");
            spanning.close();
            Region unseen = Profiler.region("unseen");
            Profiler.startTrace();
            unseen.close();
            Profiler.stopThreadTrace();
            markOnTwoThreads("main paused");
            Profiler.startThreadTrace();
            markOnTwoThreads("resumed");
        }

        static void markOnTwoThreads(String name) throws InterruptedException {
            Profiler.mark(name);
            Thread other = new Thread(() -> Profiler.mark(name), "other");
            other.start();
            other.join();
        }
    }

    @Test
    void recordingPausesForTheProcessOrForOneThread() throws Exception {
        Trace trace = trace(Pausing.class);

        Slices user = trace.slices().inCategory("user");
        assertThat(user.on("main").names()).containsExactly("spanning", "resumed");
        assertThat(user.on("other").names()).containsExactly("main paused", "resumed");
        assertThat(trace.slice("spanning").end())
                .isLessThan(trace.slice("main paused").start());
    }

    static class Contending {
        public static void main(String[] args) {
            for (int t = 0; t < 8; t++) {
                new Thread(Contending::record, "writer " + t).start();
            }
        }

        static void record() {
            for (int i = 0; i < 20_000; i++) {
                Profiler.region("step").annotate("i", i).close();
            }
        }
    }

    @Test
    void concurrentThreadsLoseAndReorderNothing() throws Exception {
        Slices steps = trace(Contending.class).slices("step");

        List<Long> all = LongStream.range(0, 20_000).boxed().toList();
        for (int t = 0; t < 8; t++) {
            assertThat(steps.on("writer " + t))
                    .extracting(step -> step.longArg("i"))
                    .isEqualTo(all);
        }
    }

    static class Virtual {
        public static void main(String[] args) throws Exception {
            ExecutorService threads = (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            for (int i = 0; i < 200; i++) {
                threads.execute(Virtual::nap);
            }
            threads.shutdown();
            threads.awaitTermination(1, TimeUnit.MINUTES);
        }

        static void nap() {
            try (Region region = Profiler.region("nap")) {
                Thread.sleep(20);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aRegionFollowsItsVirtualThreadAcrossCarriers() throws Exception {
        assertThat(trace(Virtual.class).slices("nap"))
                .hasSize(200)
                .allMatch(nap ->
                        nap.duration() >= 20 * MILLISECOND && !nap.track().isThread());
    }

    @ParameterizedTest
    @ValueSource(
            classes = {Nested.class, Annotated.class, Counting.class, Progressing.class, HandingOff.class, Pausing.class
            })
    void withoutTheAgentTheApiDoesNothing(Class<?> program) throws Exception {
        Run run = java(program).withoutAgent().run().succeeded();

        assertThat(run.stdout() + run.stderr()).isEmpty();
        assertThat(run.files()).isEmpty();
    }
}
