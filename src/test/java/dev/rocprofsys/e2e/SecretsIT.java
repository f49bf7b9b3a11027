package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Hello;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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
            true,postgres://user:hunter2@db/orders        | postgres://user:***@db/orders
            sh,-c,true --password hunter2; true           | true --password ***
            sh,-c,API_KEY=hunter2 true                    | API_KEY=*** true
            ./no-such-program,--secret,hunter2            | --secret ***
            """)
    void aChildsCommandIsMasked(String command, String shown) throws Exception {
        Run run =
                java(Spawning.class, command.split(",")).set("verbose", 1).run().succeeded();

        assertThat(run.trace().slice("ProcessBuilder.start").stringArg("command"))
                .contains(shown);
        assertNoLeak(run);
    }

    @Test
    void theJvmsOwnCommandLineIsMaskedEvenInFileNames() throws Exception {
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
