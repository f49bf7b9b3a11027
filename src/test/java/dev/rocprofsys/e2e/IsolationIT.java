package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Hello;
import dev.rocprofsys.perfetto.testing.Slice;
import dev.rocprofsys.perfetto.testing.Trace;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The application must not be able to tell that the agent is there. */
class IsolationIT extends EndToEnd {
    @Test
    void theProgramsOutputIsUnchangedEvenWithTheJdksClassesVerified() throws Exception {
        Run plain = java(Everything.class).withoutAgent().run().succeeded();

        java(Everything.class).options("-Xverify:all").run().behavedLike(plain);
    }

    @Test
    @EnabledForJreRange(minVersion = 24)
    void theAgentNeedsNeitherUnsafeNorNativeAccess() throws Exception {
        Run run = java(Everything.class)
                .options("--sun-misc-unsafe-memory-access=deny", "--illegal-native-access=deny")
                .set("verbose", -1)
                .run();

        assertThat(run.stderr()).isEmpty();
        assertThat(run.trace().slices()).extracting(Slice::category).contains("user", "pthread", "fork", "ompt");
    }

    static class Prying {
        public static void main(String[] args) throws Exception {
            Everything.main(args);
            for (String library : List.of(
                    "net.bytebuddy.ByteBuddy",
                    "com.google.protobuf.CodedOutputStream",
                    "com.google.gson.stream.JsonWriter")) {
                System.out.println(ClassLoader.getSystemResource(library.replace('.', '/') + ".class"));
                try {
                    System.out.println(Class.forName(library));
                } catch (ClassNotFoundException e) {
                    System.out.println(e);
                }
            }
            Module base = Object.class.getModule();
            Module own = Prying.class.getModule();
            base.getPackages().stream()
                    .sorted()
                    .filter(name -> base.isExported(name, own))
                    .forEach(name -> System.out.println(name + " " + base.isOpen(name, own)));
            for (Class<?> woven : List.of(Thread.class, ProcessBuilder.class, ForkJoinPool.class)) {
                System.out.println(woven.getDeclaredFields().length + " " + woven.getDeclaredMethods().length);
            }
            System.out.println(new Thread().getName());
        }
    }

    @Test
    void theProgramFindsNoBundledLibraryOpenedPackageOrNewMember() throws Exception {
        java(Prying.class)
                .run()
                .succeeded()
                .behavedLike(java(Prying.class).withoutAgent().run());
    }

    /** Sets properties that the JDK reads once, at the first use of each subsystem. */
    static class Configuring {
        public static void main(String[] args) throws InterruptedException {
            // Long enough for the agent's own threads to have done their first work.
            Thread.sleep(700);
            System.setProperty("user.timezone", "Pacific/Chatham");
            System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "13");
            System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
            System.out.println(TimeZone.getDefault().getID());
            System.out.println(ForkJoinPool.getCommonPoolParallelism());
            System.out.println(LogManager.getLogManager() instanceof OwnLogManager);
        }
    }

    public static class OwnLogManager extends LogManager {}

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theProgramIsFirstToTheTimeZoneTheCommonPoolAndLogging(boolean cached) throws Exception {
        Jvm jvm = cached ? java(Configuring.class) : java(Configuring.class).env("XDG_CACHE_HOME", folder);

        assertThat(jvm.run().succeeded().stdout().lines()).containsExactly("Pacific/Chatham", "13", "true");
    }

    static class Container {
        public static void main(String[] args) throws Exception {
            URL[] path = {
                Path.of(args[0]).toUri().toURL(), Path.of(args[1]).toUri().toURL()
            };
            for (int copy = 0; copy < 2; copy++) {
                try (URLClassLoader isolated = new URLClassLoader(path, null)) {
                    isolated.loadClass(args[2])
                            .getMethod("main", String[].class)
                            .invoke(null, (Object) args);
                }
            }
        }
    }

    @Test
    void copiesOfTheApiWorkInIsolatedClassLoaders() throws Exception {
        Run run = java().classPath(Jvm.TEST_CLASSES)
                .command(
                        Container.class.getName(),
                        Jvm.TEST_CLASSES.toString(),
                        Jvm.API_JAR.toString(),
                        Hello.class.getName())
                .run();

        assertThat(run.succeeded().trace().slices("greet").withArg("words", 3L)).hasSize(2);
    }

    @Test
    void theJarWorksUnderAnyNameAndPath() throws Exception {
        Path odd = Files.createDirectory(folder.resolve("a b+c%20é"));
        Path link = Files.createSymbolicLink(odd.resolve("link.jar"), Files.copy(Jvm.AGENT_JAR, odd.resolve("x.jar")));

        Run run = java(Everything.class)
                .workingIn(odd)
                .agents(link.getFileName())
                .run()
                .succeeded();

        assertThat(run.trace().slices()).extracting(Slice::category).contains("user", "pthread", "fork", "ompt");
    }

    @Test
    void theAgentListedTwiceRecordsOnce() throws Exception {
        Path copy = Files.copy(Jvm.AGENT_JAR, folder.resolve("copy.jar"));

        Trace trace = java(Everything.class)
                .agents(Jvm.AGENT_JAR, Jvm.AGENT_JAR, copy)
                .run()
                .succeeded()
                .trace();

        assertThat(trace.slices().names()).containsOnlyOnce("everything", "process sh", "parallel Everything.main");
        assertThat(trace.slices("Thread.start").withArg("thread", "worker")).hasSize(1);
    }
}
