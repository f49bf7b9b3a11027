package dev.rocprofsys.e2e;

import com.acme.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A user's terminal: Bash in a folder that has {@code app.jar}, with the JDK of the tests and the archive at hand. */
final class Shell {
    static final Path ROOT = Jvm.AGENT_JAR.resolveSibling("..").normalize();
    static final String RELEASE = "rocprof-sys-" + System.getProperty("e2e.version");

    /** Unpacked once, into a folder whose name needs quoting. */
    static final Path DIST = unpack();

    private final Path folder;
    final Path work;

    Shell(Path folder) throws IOException {
        this.folder = folder;
        this.work = Files.createTempDirectory(folder, "work");
        writeApp(work.resolve("app.jar"));
    }

    Run run(String script) throws IOException, InterruptedException {
        return prepare(script).run();
    }

    Jvm prepare(String script) {
        String javaHome = System.getProperty("java.home");
        // Bash ignores the java command that follows the script.
        return new Jvm(folder)
                .withoutAgent()
                .through("bash", "-c", script, "bash")
                .workingIn(work)
                .env("HOME", folder)
                .env("JAVA_HOME", javaHome)
                .env("PATH", DIST.resolve("bin") + ":" + javaHome + "/bin:" + System.getenv("PATH"));
    }

    private static void writeApp(Path file) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, App.class.getName());
        attributes.put(Attributes.Name.CLASS_PATH, Jvm.API_JAR.toUri().getRawPath());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            for (String name : new String[] {"com/acme/App.class", "com/acme/Db.class"}) {
                jar.putNextEntry(new JarEntry(name));
                Files.copy(Jvm.TEST_CLASSES.resolve(name), jar);
            }
        }
    }

    private static Path unpack() {
        try {
            Path place = Files.createTempDirectory(Jvm.TEST_CLASSES.getParent(), "user's tools ");
            String archive = Jvm.AGENT_JAR.resolveSibling(RELEASE + ".tar.gz").toString();
            FakeGpus.output(List.of("tar", "xzf", archive, "-C", place.toString()));
            return place.resolve(RELEASE);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
