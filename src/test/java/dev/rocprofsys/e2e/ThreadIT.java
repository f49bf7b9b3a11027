package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadIT extends EndToEnd {
    static class Family {
        public static void main(String[] args) {
            new Thread("child") {
                @Override
                public void run() {
                    new Thread(() -> Profiler.mark("work"), "grandchild").start();
                }
            }.start();
        }
    }

    @ParameterizedTest
    @CsvSource({"main, child", "child, grandchild"})
    void anArrowLeadsFromTheStartToTheLife(String parent, String child) throws Exception {
        Slices slices = trace(Family.class).slices().inCategory("pthread");

        Slice start =
                slices.named("Thread.start").on(parent).withArg("thread", child).one();
        Slice life = slices.named("Thread.run").on(child).one();
        assertThat(life.sources()).containsExactly(start);
        assertThat(life.longArg("parent_tid")).isEqualTo(start.track().tid());
        assertThat(life.depth()).isZero();
        assertThat(life.args()).doesNotContainKey("exception");
    }

    @Test
    void onlyTheProgramsThreadsAppear() throws Exception {
        Slices starts = trace(Family.class).slices("Thread.start");

        assertThat(starts).extracting(start -> start.stringArg("thread")).containsExactly("child", "grandchild");
    }

    static class KernelIds {
        public static void main(String[] args) {
            report();
            new Thread(KernelIds::report).start();
        }

        static void report() {
            try (Region region = Profiler.region("report")) {
                Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
                region.annotate("tid", Long.parseLong(task.getFileName().toString()));
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void tidsAreTheKernels() throws Exception {
        assertThat(trace(KernelIds.class).slices("report"))
                .hasSize(2)
                .allSatisfy(report -> assertThat(report.track().tid()).isEqualTo(report.longArg("tid")));
    }

    static class SpinThenSleep extends Thread {
        public static void main(String[] args) {
            new SpinThenSleep().start();
        }

        @Override
        public void run() {
            while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < 100 * MILLISECOND) {
                Thread.onSpinWait();
            }
            try {
                Thread.sleep(200);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Test
    void cpuTimeCountsTheSpinAndNotTheSleep() throws Exception {
        Slice life =
                trace(SpinThenSleep.class).slices("Thread.run").on("Thread-0").one();

        // The kernel may count in ticks of 10 ms.
        assertThat(life.longArg("cpu_ns")).isBetween(80 * MILLISECOND, life.duration() - 150 * MILLISECOND);
    }

    static class Renaming {
        public static void main(String[] args) throws InterruptedException {
            new Thread(() -> Thread.currentThread().setName("by itself"), "first name").start();

            CountDownLatch running = new CountDownLatch(1);
            Thread idle = new Thread(() -> {
                running.countDown();
                while (true) {
                    LockSupport.park();
                }
            });
            idle.setDaemon(true);
            idle.start();
            running.await();
            idle.setName("by another");
        }
    }

    @Test
    void aThreadShowsItsLastNameEvenIfItOutlivesTheProgram() throws Exception {
        assertThat(trace(Renaming.class).slices("Thread.run"))
                .extracting(life -> life.track().name())
                .containsExactlyInAnyOrder("by itself", "by another");
    }

    static class Failing {
        public static void main(String[] args) throws InterruptedException {
            Thread unhandled = new Thread(Failing::fail, "unhandled");
            Thread handled = new Thread(Failing::fail, "handled");
            handled.setUncaughtExceptionHandler((thread, e) -> System.out.println(e));
            for (Thread thread : List.of(unhandled, handled)) {
                thread.start();
                thread.join();
            }
            try {
                handled.start();
            } catch (IllegalThreadStateException e) {
                System.out.println(e);
            }
            Profiler.mark("after");
        }

        static void fail() {
            throw new IllegalStateException("private detail");
        }
    }

    @Test
    void anUncaughtExceptionIsNamedAndStillReachesItsHandler() throws Exception {
        Trace trace = java(Failing.class)
                .run()
                .behavedLike(java(Failing.class).withoutAgent().run())
                .trace();

        assertThat(trace.slices("Thread.run"))
                .extracting(life -> life.stringArg("exception"))
                .containsExactly("java.lang.IllegalStateException", "java.lang.IllegalStateException");
        assertThat(trace.slice("after").depth())
                .as("depth after a second start threw")
                .isOne();
    }

    static class Thousands {
        public static void main(String[] args) throws InterruptedException {
            for (int i = 0; i < 5000; i++) {
                Thread thread = new Thread(() -> Profiler.mark("work"));
                thread.start();
                thread.join();
            }
        }
    }

    @Test
    void thousandsOfThreadsFitASmallHeap() throws Exception {
        Slices work = java(Thousands.class)
                .options("-Xmx64m")
                .run()
                .succeeded()
                .trace()
                .slices("work");

        assertThat(work.size()).isEqualTo(5000);
        assertThat(work).allSatisfy(mark -> {
            Slice start = mark.parent().sources().named("Thread.start").one();
            assertThat(mark.track().name()).isEqualTo(start.stringArg("thread"));
        });
    }
}
