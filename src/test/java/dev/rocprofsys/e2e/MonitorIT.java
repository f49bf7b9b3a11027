package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Contention;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Slices;
import dev.rocprofsys.perfetto.testing.Trace;
import dev.rocprofsys.perfetto.testing.Track;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadFactory;
import java.util.logging.LogManager;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class MonitorIT extends EndToEnd {
    private static final String LOCK = Contention.class.getName() + "@";

    private Jvm withLocks(Class<?> program, String... arguments) {
        return java(program, arguments).set("trace_thread_locks", "on").options("-Djava.io.tmpdir=" + folder);
    }

    private static Slices waits(Trace trace) {
        return trace.slices("synchronized")
                .inCategory("pthread")
                .where(wait -> wait.stringArg("lock").startsWith(LOCK));
    }

    @Test
    void aWaitEarlyInMainIsDrawnBesideItsThread() throws Exception {
        Trace trace = withLocks(Contention.class).run().succeeded().trace();

        Slice wait = waits(trace).one();
        Slice region = trace.slice("waiter");
        assertThat(wait.track().parent()).isSameAs(region.track());
        assertThat(wait.stringArg("owner")).isEqualTo("main");
        assertThat(wait.duration()).isGreaterThanOrEqualTo(Contention.HOLD_NANOS);
        assertThat(wait.start()).isGreaterThan(region.start() - MILLISECOND);
        assertThat(wait.end()).isLessThan(trace.slice("entered").start() + MILLISECOND);
    }

    @Test
    void itIsOffByDefault() throws Exception {
        assertThat(trace(Contention.class).slices("synchronized")).isEmpty();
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
    @EnabledForJreRange(min = JRE.JAVA_21, max = JRE.JAVA_23, disabledReason = "Later JVMs have no event for it")
    void aVirtualThreadsWaitNamesTheThread() throws Exception {
        Slice wait = waits(withLocks(Virtual.class).run().succeeded().trace()).one();

        assertThat(wait.track().name()).isEqualTo("Virtual threads: Monitors");
        assertThat(wait.args()).containsEntry("thread", "waiter").containsEntry("owner", "main");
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
        Slices waits = waits(withLocks(Unrecorded.class).run().succeeded().trace());

        assertThat(waits).extracting(wait -> wait.track().parent().name()).containsExactly("before", "after");
    }

    static class InHook {
        public static void main(String[] args) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                for (int i = 0; i < 10; i++) {
                    Contention.between("waiter " + i);
                }
            }));
        }
    }

    @Test
    void shutdownHooksAreCoveredAndNothingIsLeftBehind() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));

        Run run = withLocks(InHook.class)
                .options("-Djava.io.tmpdir=" + temporary)
                .run()
                .succeeded();

        assertThat(waits(run.trace())).hasSize(10);
        assertThat(run.trace().tracks()).extracting(Track::name).noneMatch(name -> name.matches(".*(JFR|rocprof).*"));
        assertThat(run.messages()).hasSize(2);
        assertThat(temporary).isEmptyDirectory();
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

        withLocks(Halting.class, file.toString())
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
        Trace trace = withLocks(Flooding.class)
                .set("perfetto_buffer_size_kb", 128)
                .run()
                .succeeded()
                .trace();

        assertThat(trace.droppedEvents()).isPositive();
        assertThat(waits(trace).one().track().parent().name()).isEqualTo("waiter");
    }

    public static class Observant {
        public static class Manager extends LogManager {}

        public static void main(String[] args) {
            System.setProperty("java.util.logging.manager", Manager.class.getName());
            System.out.println(LogManager.getLogManager().getClass());
            System.out.println(Thread.activeCount());
        }
    }

    @Test
    void theApplicationSeesNoThreadAndNoLogManager() throws Exception {
        withLocks(Observant.class)
                .run()
                .behavedLike(java(Observant.class).withoutAgent().run());
    }

    static class OwnRecording {
        public static void main(String[] args) throws Exception {
            jdk.jfr.Recording recording = new jdk.jfr.Recording();
            Path dump = Path.of(args[0]);
            recording.enable("jdk.JavaMonitorEnter");
            recording.setDestination(dump);
            recording.setDumpOnExit(true);
            recording.start();
            Contention.between("waiter");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                while (recording.getState() != jdk.jfr.RecordingState.CLOSED) {
                    Thread.onSpinWait();
                }
                Contention.between("uploader");
            }));
        }
    }

    @Test
    void theApplicationsRecordingIsDumpedWhileItsHooksRun() throws Exception {
        Path dump = folder.resolve("own.jfr");

        Trace trace =
                withLocks(OwnRecording.class, dump.toString()).run().succeeded().trace();

        assertThat(waits(trace)).hasSize(2);
        assertThat(RecordingFile.readAllEvents(dump))
                .anyMatch(event -> event.getThread() != null
                        && "waiter".equals(event.getThread().getJavaName()));
    }

    @Test
    void aRecordingFromTheCommandLineIsDumpedAtExit() throws Exception {
        Run run = withLocks(Contention.class)
                .options("-XX:StartFlightRecording=dumponexit=true")
                .run()
                .succeeded();

        assertThat(waits(run.trace())).hasSize(1);
        assertThat(run.files()).anyMatch(file -> file.endsWith(".jfr"));
    }

    @Test
    void aJvmWithoutFlightRecorderSaysSoAndTracesTheRest() throws Exception {
        Run run = withLocks(Contention.class)
                .options("--limit-modules=java.base,java.instrument")
                .run()
                .succeeded();

        assertThat(run.messages()).filteredOn(line -> line.contains("jdk.jfr")).hasSize(1);
        assertThat(run.trace().slices("waiter")).hasSize(1);
    }
}
