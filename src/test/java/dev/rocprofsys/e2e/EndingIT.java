package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndingIT extends EndToEnd {
    static class Ending {
        public static void main(String[] args) throws InterruptedException {
            Runtime.getRuntime().addShutdownHook(new Thread(Ending::cleanUp, "hook"));
            Profiler.pushRegion("open");
            switch (args[0]) {
                case "exit" -> System.exit(3);
                case "throw" -> throw new IllegalStateException("gave up");
                case "wait" -> {
                    System.out.println("waiting");
                    Thread.sleep(Long.MAX_VALUE);
                }
                default -> Profiler.popRegion("open");
            }
        }

        /** Slow, so that a finalizer that ran beside the application's hooks would miss its end. */
        static void cleanUp() {
            try (Region region = Profiler.region("clean up")) {
                Thread.sleep(300);
                region.annotate("finished", true);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"return", "exit", "throw"})
    void anOrderlyEndGivesAWholeTrace(String how) throws Exception {
        assertWhole(java(Ending.class, how)
                .run()
                .behavedLike(java(Ending.class, how).withoutAgent().run()));
    }

    @Test
    void sigtermGivesAWholeTrace() throws Exception {
        Run run = java(Ending.class, "wait").runUntil("waiting", ProcessHandle::destroy);

        assertThat(run.exitCode()).isEqualTo(143);
        assertWhole(run);
    }

    static class Outliving {
        public static void main(String[] args) {
            Thread main = Thread.currentThread();
            new Thread(() -> {
                        try {
                            main.join();
                            Profiler.mark("after main");
                        } catch (InterruptedException e) {
                            throw new IllegalStateException(e);
                        }
                    })
                    .start();
        }
    }

    @Test
    void theProgramsSliceLastsPastTheEndOfMain() throws Exception {
        Trace trace = trace(Outliving.class);

        assertThat(trace.slices().inCategory("host").one().end())
                .isGreaterThan(trace.slice("after main").start());
    }

    static class Dying {
        public static void main(String[] args) throws InterruptedException {
            Profiler.region("closed").close();
            Profiler.pushRegion("open");
            Thread.sleep(1000);
            if (args[0].equals("halt")) {
                Runtime.getRuntime().halt(5);
            }
            System.out.println("waiting");
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    @Test
    @Tag("clock")
    void haltLosesAtMostTheLastSecond() throws Exception {
        Run run = java(Dying.class, "halt").run();

        assertThat(run.exitCode()).isEqualTo(5);
        assertHasAllButTheLastSecond(run);
    }

    @Test
    @Tag("clock")
    void sigkillLosesAtMostTheLastSecond() throws Exception {
        Run run = java(Dying.class, "wait").runUntil("waiting", ProcessHandle::destroyForcibly);

        assertThat(run.exitCode()).isEqualTo(137);
        assertHasAllButTheLastSecond(run);
    }

    private static void assertWhole(Run run) throws IOException {
        Trace trace = run.trace();
        Slice program = trace.slices().inCategory("host").one();
        Slice cleanUp =
                trace.slices("clean up").on("hook").withArg("finished", true).one();
        assertThat(trace.slice("open").parent()).isSameAs(program);
        assertThat(program.end()).isGreaterThanOrEqualTo(cleanUp.end());
        assertThat(run.metadata().keySet()).contains("output");
    }

    private static void assertHasAllButTheLastSecond(Run run) throws IOException {
        Slices user = Trace.loadUnfinished(run.traceFile())
                .slices()
                .inCategory("user")
                .on("main");
        assertThat(user.names()).containsExactly("closed", "open");
        assertThat(user.named("closed").one().isOpen()).isFalse();
    }
}
