package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Contention;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class MonitorIT extends EndToEnd {
    private static final String LOCK = Contention.class.getName() + "@";

    private static Slices waits(Trace trace) {
        return trace.slices("synchronized")
                .inCategory("pthread")
                .where(wait -> wait.args().toString().contains(LOCK));
    }

    @Test
    void aWaitIsOnItsThreadsTrackWithAnArrowFromTheOwner() throws Exception {
        Trace trace = trace(Contention.class);
        Slice wait = waits(trace).one();

        assertThat(wait.parent()).isEqualTo(trace.slice("waiter"));
        assertThat(wait.end()).isLessThan(trace.slice("entered").start());
        assertThat(wait.stringArg("owner")).isEqualTo("main");
        assertThat(wait.stringArg("stack")).startsWith(Contention.class.getName() + ".lambda$between$");
        Slice unlock = trace.slices("wake")
                .where(wake -> wake.isWithin(wait))
                .one()
                .sources()
                .one();
        assertThat(unlock.name()).isEqualTo("unlock");
        assertThat(unlock.track().name()).isEqualTo("main");
    }

    static class Virtual {
        public static void main(String[] args) throws ReflectiveOperationException {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            Object factory = Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
            Contention.between((ThreadFactory) factory, "waiter");
        }
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aVirtualThreadsWaitIsInsideItsLife() throws Exception {
        Trace trace = trace(Virtual.class);

        assertThat(trace.slices("synchronized")
                        .on("Virtual threads")
                        .where(wait -> wait.isWithin(trace.slice("waiter"))))
                .anySatisfy(wait -> assertThat(wait.stringArg("stack")).startsWith(Contention.class.getName()));
    }

    static class Unrecorded {
        public static void main(String[] args) {
            Contention.between("before");
            Profiler.stopTrace();
            Contention.between("paused");
            Profiler.startTrace();
            Contention.between("after");
            Profiler.stopTrace();
        }
    }

    @Test
    void aPauseAppliesToWhenTheWaitHappened() throws Exception {
        Slices waits = waits(java(Unrecorded.class).run().succeeded().trace());

        assertThat(waits).extracting(wait -> wait.track().name()).containsExactly("before", "after");
    }

    static class InHook {
        public static void main(String[] args) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                for (int i = 0; i < 3; i++) {
                    Contention.between("waiter " + i);
                }
            }));
        }
    }

    @Test
    void shutdownHooksAreCovered() throws Exception {
        assertThat(waits(trace(InHook.class))).hasSize(3);
    }

    static class Halting {
        public static void main(String[] args) throws Exception {
            Contention.between("waiter");
            while (!Files.readString(Path.of(args[0]), ISO_8859_1).contains(LOCK)) {
                Thread.sleep(50);
            }
            Runtime.getRuntime().halt(0);
        }
    }

    @Test
    void waitsReachTheFileWhileTheProgramRuns() throws Exception {
        Path file = folder.resolve("trace.proto");

        java(Halting.class, file.toString())
                .set("perfetto_file", file)
                .set("use_pid", "off")
                .run()
                .succeeded();

        assertThat(waits(Trace.loadUnfinished(file))).hasSize(1);
    }

    static class Flooding {
        public static void main(String[] args) {
            for (int i = 0; i < 50_000; i++) {
                Profiler.mark("filler");
            }
            Contention.between("waiter");
        }
    }

    @Test
    void theRingKeepsTheThreadOfAWait() throws Exception {
        Trace trace = java(Flooding.class)
                .set("perfetto_buffer_size_kb", 128)
                .run()
                .succeeded()
                .trace();

        assertThat(trace.droppedEvents()).isPositive();
        assertThat(waits(trace).one().track().name()).isEqualTo("waiter");
    }
}
