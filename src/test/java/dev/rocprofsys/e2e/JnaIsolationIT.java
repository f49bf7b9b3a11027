package dev.rocprofsys.e2e;

import static dev.rocprofsys.e2e.FakeGpus.amd;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import dev.rocprofsys.e2e.FakeGpus.Reader;
import dev.rocprofsys.e2e.programs.AwaitsCounter;
import dev.rocprofsys.perfetto.testing.Track;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** The application must not be able to tell that the agent uses JNA. */
class JnaIsolationIT extends EndToEnd {
    private static final String COUNTER = "GPU GFX Busy [0]";

    public static class OwnLogManager extends LogManager {}

    static class Prying {
        public static void main(String[] args) throws Exception {
            AwaitsCounter.main(COUNTER);
            System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
            System.out.println(LogManager.getLogManager() instanceof OwnLogManager);
            System.out.println(System.getProperties().stringPropertyNames().stream()
                    .filter(key -> key.startsWith("jn"))
                    .sorted()
                    .toList());
        }
    }

    @Test
    void itLeavesNoPropertyLoggerThreadOrFile() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));

        Run run = withGpu(java(Prying.class)
                .options("-Xverify:all", "-Djava.io.tmpdir=" + temporary)
                .options("-Djna.boot.library.name=theirs", "-Djna.debug_load=true"));

        assertThat(run.stdout().lines()).containsExactly("true", "[jna.boot.library.name, jna.debug_load]");
        assertThat(run.trace().tracks()).map(Track::name).noneMatch(name -> name.contains("JNA"));
        assertThat(temporary).isEmptyDirectory();
    }

    static class UsesJna {
        public static void main(String[] args) throws Exception {
            AwaitsCounter.main(COUNTER);
            System.out.println(
                    Native.class.getPackage().getImplementationVersion().split(" ", 2)[0]);
            System.out.println(NativeLibrary.getInstance("c").getFunction("abs").invokeInt(new Object[] {-3}));
        }
    }

    @Test
    void theApplicationsOwnJnaOfAnotherVersionWorks() throws Exception {
        Path older = Jvm.NEIGHBOURS.resolve("jna.jar");

        Run run = withGpu(java().classPath(Jvm.TEST_CLASSES, older)
                .options("--enable-native-access=ALL-UNNAMED")
                .command(UsesJna.class.getName()));

        assertThat(run.stdout().lines()).containsExactly("5.8.0", "3");
    }

    static class WantsNativeAccess {
        public static void main(String[] args) throws Exception {
            AwaitsCounter.main(COUNTER);
            try {
                System.loadLibrary("zip");
            } catch (IllegalCallerException e) {
                System.out.println("denied");
            }
        }
    }

    @Test
    @EnabledForJreRange(minVersion = 24)
    void itsNativeAccessDoesNotExtendToTheApplication() throws Exception {
        Run run = withGpu(java(WantsNativeAccess.class).options("--illegal-native-access=deny"));

        assertThat(run.stdout().lines()).containsExactly("denied");
    }

    /** Requires that the counters did come through JNA. */
    private static Run withGpu(Jvm jvm) throws Exception {
        Run run = Reader.ROCM_SMI_5.applyTo(amd(jvm, 1)).run().succeeded();
        assertThat(run.metadata().get("gpus").toString()).contains("ROCm SMI");
        return run;
    }
}
