package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Hello;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsIT extends EndToEnd {
    private static final String SECRET = "hunter2";

    static class Spawning {
        public static void main(String[] args) throws InterruptedException {
            try {
                new ProcessBuilder(args).start().waitFor();
            } catch (IOException e) {
                System.out.println("failed");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true,--password,hunter2,--keep,this           | --password *** --keep this
            true,--password=hunter2                       | --password=***
            true,-Dapi.token=hunter2                      | -Dapi.token=***
            true,postgres://user:hunter2@db/orders        | postgres://***@db/orders
            sh,-c,true --password hunter2; true           | true --password ***
            sh,-c,API_KEY=hunter2 true                    | API_KEY=*** true
            ./no-such-program,--secret,hunter2            | --secret ***
            """)
    void argumentsThatWereAskedForAreMasked(String command, String shown) throws Exception {
        Run run = java(Spawning.class, command.split(","))
                .set("record_arguments", "on")
                .set("verbose", 1)
                .run()
                .succeeded();

        assertThat(run.trace().slice("ProcessBuilder.start").stringArg("command"))
                .contains(shown);
        assertNoLeak(run);
    }

    @Test
    void noArgumentIsStoredByDefault() throws Exception {
        Run run = java(Careless.class, SECRET, "-D" + SECRET)
                .options("-Xmx64m", "-Dinnocent=" + SECRET, "-XX:OnError=echo " + SECRET)
                .set("profile", "on")
                .set("verbose", 1)
                .run()
                .succeeded();

        assertThat(run.trace().slices("ProcessBuilder.start"))
                .map(slice -> slice.stringArg("command"))
                .startsWith("true", "true", "A");
        assertThat(run.trace().slices().names()).containsAll(Careless.NAMES).contains("GET /a?b=***");
        assertThat(run.trace().slice("GET /a?b=***").args())
                .containsEntry("password", "***")
                .containsEntry("pin_secret", "***")
                .containsEntry("token_count", 3L)
                .containsEntry("step", "pass:1");
        String metadata =
                run.traceFile().toString().replace("perfetto-trace", "metadata").replace(".proto", ".json");
        assertThat(Path.of(metadata)).content().contains("\"-Xmx64m\"", "\"-Dinnocent\"");
        assertNoLeak(run);
    }

    /** Puts its first argument wherever a program might, with no word beside it that gives it away. */
    static class Careless {
        static final List<String> NAMES = List.of("pass:1", "pass:2", "auth:login", "build:app@v2");

        public static void main(String[] args) throws InterruptedException {
            String java = System.getProperty("java.home") + "/bin/java";
            Spawning.main(new String[] {"true", "-p" + args[0]});
            Spawning.main(new String[] {"true -p" + args[0]});
            Spawning.main(new String[] {"A=" + args[0], "true"});
            Spawning.main(new String[] {
                java, "-Da=" + args[0], "-cp", System.getProperty("java.class.path"), Hello.class.getName(), args[0]
            });
            NAMES.forEach(name -> Profiler.region(name).close());
            Thread.currentThread().setName("reader https://me:" + args[0] + "@host/");
            try (Region region = Profiler.region("GET /a?b=" + args[0])) {
                region.annotate("password", args[0]).annotate("pin_secret", 1234);
                region.annotate("token_count", 3).annotate("step", "pass:1");
            }
        }
    }

    @Test
    void argumentsInFileNamesAreMasked() throws Exception {
        Run run = java(Hello.class, "--password", SECRET, "visible")
                .options("-Ddb.password=" + SECRET)
                .set("output_path", "%argv%/%args%/%arg2%")
                .set("verbose", 1)
                .run()
                .succeeded();

        assertThat(run.stdout()).contains(SECRET);
        assertThat(run.traceFile().toString()).contains("visible");
        assertNoLeak(run);
    }

    @Test
    void theEnvironmentIsNotStored() throws Exception {
        assertNoLeak(java(Everything.class).env("INNOCENT_NAME", SECRET).run().succeeded());
    }

    static class Throwing {
        public static void main(String[] args) {
            Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {});
            new Thread(() -> Integer.parseInt(SECRET)).start();
            IntStream.range(0, 8).parallel().forEach(i -> Integer.parseInt(SECRET));
        }
    }

    @Test
    void exceptionMessagesAreNotStored() throws Exception {
        Run run = java(Throwing.class).run();

        assertThat(run.trace().slices().withArg("exception", "java.lang.NumberFormatException"))
                .isNotEmpty();
        assertNoLeak(run);
    }

    private static void assertNoLeak(Run run) throws IOException {
        assertThat(run.stderr()).doesNotContain(SECRET);
        assertThat(run.files()).hasSizeGreaterThanOrEqualTo(2).allSatisfy(file -> {
            assertThat(file).doesNotContain(SECRET);
            assertThat(run.directory().resolve(file))
                    .content(StandardCharsets.ISO_8859_1)
                    .doesNotContain(SECRET);
        });
    }
}
