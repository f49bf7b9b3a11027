package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Contention;
import dev.rocprofsys.perfetto.testing.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;

/** With {@code USE_JFR}, the agent shares Flight Recorder with the application. */
class FlightRecorderIT extends EndToEnd {
    private Jvm withJfr(Class<?> program, String... arguments) {
        return java(program, arguments).set("use_jfr", "on").options("-Djava.io.tmpdir=" + folder);
    }

    @Test
    void nothingIsLeftBehind() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Run run = withJfr(Contention.class)
                .options("-Djava.io.tmpdir=" + temporary)
                .run()
                .succeeded();

        assertThat(run.messages()).hasSize(2);
        assertThat(temporary).isEmptyDirectory();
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
        withJfr(Observant.class)
                .run()
                .behavedLike(java(Observant.class).withoutAgent().run());
    }

    static class OwnRecording {
        static class Uploader {}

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
                var unused = new Uploader();
            }));
        }
    }

    @Test
    void theApplicationsRecordingIsDumpedWhileItsHooksRun() throws Exception {
        Path dump = folder.resolve("own.jfr");

        Trace trace =
                withJfr(OwnRecording.class, dump.toString()).run().succeeded().trace();

        assertThat(trace.slices("load FlightRecorderIT$OwnRecording$Uploader")).hasSize(1);
        assertThat(RecordingFile.readAllEvents(dump))
                .anyMatch(event -> event.getThread() != null
                        && "waiter".equals(event.getThread().getJavaName()));
    }

    @Test
    void aRecordingFromTheCommandLineIsDumpedAtExit() throws Exception {
        Run run = withJfr(Contention.class)
                .options("-XX:StartFlightRecording=dumponexit=true")
                .run()
                .succeeded();

        assertThat(run.trace().slices("load Contention")).hasSize(1);
        assertThat(run.files()).anyMatch(file -> file.endsWith(".jfr"));
    }

    @Test
    void aJvmWithoutFlightRecorderSaysSoAndTracesTheRest() throws Exception {
        Run run = withJfr(Contention.class)
                .options("--limit-modules=java.base,java.instrument")
                .run()
                .succeeded();

        assertThat(run.messages()).filteredOn(line -> line.contains("jdk.jfr")).hasSize(1);
        assertThat(run.trace().slices("waiter")).hasSize(1);
    }
}
