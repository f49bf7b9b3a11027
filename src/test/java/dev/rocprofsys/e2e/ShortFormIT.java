package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rocprofsys.e2e.programs.Hello;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code java -javaagent:rocprof-sys.jar app.jar}, beside the usual form with {@code -jar}. */
class ShortFormIT extends EndToEnd {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJarRunsAndGivesItsNameToTheTrace(boolean shortForm) throws Exception {
        Jvm jvm = shortForm ? java() : java().command("-jar");

        Run run = jvm.command(jar("my-app.jar", Hello.class), "a", "b c").run().succeeded();

        assertThat(run.stdout()).isEqualTo("hello [a, b c]\n");
        assertThat(run.files()).allMatch(file -> file.startsWith("rocprofsys-my-app-output/"));
        assertThat(run.trace().slice("greet").parent().name()).isEqualTo("my-app");
    }

    @Test
    void theJarMayBeInTheWorkingFolder() throws Exception {
        jar("app.jar", Hello.class);

        Run run = java().workingIn(folder).command("app.jar", "a").run().succeeded();

        assertThat(run.stdout()).isEqualTo("hello [a]\n");
        assertThat(run.trace().slice("greet").parent().name()).isEqualTo("app");
    }

    @Test
    void theJarRunsWithTheAgentDisabled() throws Exception {
        Run run = java().set("enabled", "off")
                .command(jar("app.jar", Hello.class), "a")
                .run()
                .succeeded();

        assertThat(run.stdout()).isEqualTo("hello [a]\n");
        assertThat(run.files()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"exit, 3", "throw, 1"})
    void theJarsExitCodeIsKept(String how, int exitCode) throws Exception {
        Run run = java().command(jar("app.jar", EndingIT.Ending.class), how).run();

        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.trace().slices("clean up")).hasSize(1);
    }

    @Test
    void theWorkingFolderDoesNotShadowTheJar() throws Exception {
        jar("app.jar", Hello.class);
        Path stale = folder.resolve(Hello.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(stale.getParent());
        Files.writeString(stale, "not a class");

        assertThat(java().workingIn(folder)
                        .command("app.jar", "a")
                        .run()
                        .succeeded()
                        .stdout())
                .isEqualTo("hello [a]\n");
    }

    @Test
    void aMissingJarFailsWithItsName() throws Exception {
        Run run = java().command("missing.jar").run();

        assertThat(run.exitCode()).isOne();
        assertThat(run.stderr()).contains("missing.jar").doesNotContain("dev.rocprofsys");
    }

    /** Holds the main class alone, and reaches the rest through the manifest's class path. */
    private String jar(String name, Class<?> main) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, main.getName());
        attributes.put(Attributes.Name.CLASS_PATH, Jvm.API_JAR.toUri().toString());
        String entry = main.getName().replace('.', '/') + ".class";
        Path jar = folder.resolve(name);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new JarEntry(entry));
            Files.copy(Jvm.TEST_CLASSES.resolve(entry), out);
        }
        return jar.toString();
    }
}
