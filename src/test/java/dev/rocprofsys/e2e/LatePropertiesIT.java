package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.e2e.programs.Sampled;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK reads many properties once, as it initialises a class. The program may set them at any time before that. */
class LatePropertiesIT extends EndToEnd {
    /** What only the JDK's own developers set, what is fixed before {@code main}, and switches for JDK 8 and JMX 1.0. */
    private static final Set<String> HARMLESS = Set.of(
            "file.encoding",
            "java.home",
            "java.nio.file.spi.DefaultFileSystemProvider",
            // Any two threads that load classes at once may read it, through ConcurrentHashMap.
            "java.util.secureRandomSeed",
            "jdk.image.map.all",
            "jdk.image.use.jvm.map",
            "jdk.proxy.ProxyGenerator.saveGeneratedFiles",
            "jdk.proxy.debug",
            "jmx.serial.form",
            "stackwalk.debug",
            "sun.arch.data.model",
            "sun.timezone.ids.oldmapping");

    /** An agent before ours, which prints each property that a class of the JDK reads as the agent initialises it. */
    public static class Spy extends Properties {
        public static void premain(String arguments) {
            Spy spy = new Spy();
            spy.putAll(System.getProperties());
            System.setProperties(spy);
        }

        @Override
        public String getProperty(String key) {
            boolean initialising = false;
            for (StackTraceElement frame : new Throwable().getStackTrace()) {
                String type = frame.getClassName();
                initialising |= frame.getMethodName().equals("<clinit>");
                if (initialising && type.startsWith("dev.rocprofsys.") && !type.startsWith("dev.rocprofsys.e2e.")) {
                    System.out.println(key);
                    break;
                } else if (frame.getModuleName() == null && !type.equals(Spy.class.getName())) {
                    break;
                }
            }
            return super.getProperty(key);
        }
    }

    static class Busy {
        public static void main(String[] args) throws Exception {
            Everything.main(args);
            Garbage.collect();
            Sampled.spin(1_200);
            Garbage.collect();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theAgentInitialisesNoClassThatReadsOneOnce(boolean firstRun) throws Exception {
        if (!firstRun) {
            java(Everything.class).env("XDG_CACHE_HOME", folder).run().succeeded();
        }

        Run run = java(Busy.class)
                .env("XDG_CACHE_HOME", folder)
                .agents(agentJar(Spy.class), Jvm.AGENT_JAR)
                .set("papi_events", "task-clock")
                .run()
                .succeeded();

        assertThat(run.stdout().lines().filter(line -> line.contains(".")))
                .as("the spy works")
                .contains("java.nio.file.spi.DefaultFileSystemProvider")
                .isSubsetOf(HARMLESS);
    }
}
