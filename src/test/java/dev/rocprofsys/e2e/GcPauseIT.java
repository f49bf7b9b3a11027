package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.logging.LogManager;
import javax.management.MBeanServerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GcPauseIT extends EndToEnd {
    private static Slices pauses(Trace trace) {
        return trace.slices().inCategory("jvm").startingWith("GC ");
    }

    private static long count(Slices pauses) {
        return pauses.stream()
                .mapToLong(pause -> (Long) pause.args().getOrDefault("count", 1L))
                .sum();
    }

    static class Brief {
        public static void main(String[] args) {
            try (Region region = Profiler.region("collect")) {
                Garbage.collect();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"G1, G1 Old Generation", "Parallel, PS MarkSweep", "Serial, MarkSweepCompact", "Z, ZGC"})
    void aCollectionJustBeforeExitIsDrawnWhereItHappened(String flag, String collector) throws Exception {
        Trace trace = java(Brief.class)
                .options("-XX:+Use" + flag + "GC")
                .run()
                .succeeded()
                .trace();

        Slice call = trace.slice("collect");
        Slices full = pauses(trace).startingWith("GC " + collector).withArg("cause", "System.gc()");
        Slice pause = full.get(full.size() - 1);
        assertThat(pause.args()).containsEntry("explicit", true);
        assertThat(pause.start()).isGreaterThan(call.start());
        assertThat(pause.end()).isLessThan(call.end());
    }

    static class Repeated {
        public static class Manager extends LogManager {}

        public static void main(String[] args) throws InterruptedException {
            do {
                Thread.sleep(1_000);
            } while (Thread.getAllStackTraces().keySet().stream()
                    .anyMatch(thread -> thread.getName().startsWith("rocprof-sys gc")));
            System.setProperty("java.util.logging.manager", Manager.class.getName());
            System.out.println(LogManager.getLogManager() instanceof Manager);
            System.out.println(MBeanServerFactory.findMBeanServer(null).size());

            try (Region region = Profiler.region("collect")) {
                for (int i = 0; i < 10; i++) {
                    Garbage.collect();
                }
                region.annotate("pauses", pausesSoFar());
            }
        }

        static long pausesSoFar() {
            return ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .filter(collector -> !collector.getName().endsWith("Cycles"))
                    .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                    .sum();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"+UseG1GC", "+UseParallelGC", "+UseSerialGC", "+UseZGC", "+UseShenandoahGC", "-UsePerfData"})
    void eachPauseOfABurstIsDrawnOnceAndNoCycleIs(String flag) throws Exception {
        Run run = java(Repeated.class).options("-XX:" + flag).run().succeeded();

        Slice calls = run.trace().slice("collect");
        Slices pauses = pauses(run.trace()).withArg("cause", "System.gc()");
        assertThat(pauses).hasSizeGreaterThanOrEqualTo(10);
        assertThat(count(pauses(run.trace()))).isEqualTo(calls.longArg("pauses"));
        assertThat(pauses).allSatisfy(pause -> {
            assertThat(pause.start()).isGreaterThan(calls.start() - 2 * MILLISECOND);
            assertThat(pause.end()).isLessThan(calls.end() + 2 * MILLISECOND);
        });
        assertThat(run.stdout().lines()).as("own log manager, MBean servers").containsExactly("true", "0");
    }

    static class Burst {
        public static void main(String[] args) {
            for (int i = 0; i < 10; i++) {
                Garbage.collect();
            }
            System.out.println(Repeated.pausesSoFar());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"+UsePerfData", "-UsePerfData"})
    void aBurstAtTheVeryStartIsCountedInFull(String flag) throws Exception {
        Run run = java(Burst.class)
                .options("-XX:+UseSerialGC", "-Xmn256m", "-XX:" + flag)
                .run()
                .succeeded();

        assertThat(count(pauses(run.trace())))
                .isEqualTo(Long.parseLong(run.stdout().strip()));
    }

    @Test
    void theCategorySwitchesThemOff() throws Exception {
        assertThat(pauses(java(Brief.class)
                        .set("disable_categories", "jvm")
                        .run()
                        .succeeded()
                        .trace()))
                .isEmpty();
    }

    @Test
    void theyNeedNoManagementModule() throws Exception {
        Run run = java(Brief.class)
                .options("--limit-modules=java.base,java.instrument")
                .run()
                .succeeded();

        assertThat(pauses(run.trace()).withArg("cause", "System.gc()")).isNotEmpty();
        assertThat(run.messages()).hasSize(2);
    }
}
