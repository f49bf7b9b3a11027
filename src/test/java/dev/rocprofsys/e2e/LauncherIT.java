package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launchers, from the unpacked archive. The module {@code cli} tests their flags and their misuse. */
class LauncherIT extends EndToEnd {
    private Shell shell;

    @BeforeEach
    void openShell() throws IOException {
        shell = new Shell(folder);
    }

    @Test
    void everyJvmOfAScriptIsMergedAndItsStreamsAndStatusPassThrough() throws Exception {
        Run run = shell.run("""
                echo typed | rocprof-sys-run -o 'my out' --time-output off -- sh -c \
                  'cat; java -jar app.jar; java -jar app.jar; echo complaint >&2; exit 5'""");

        assertThat(run.exitCode()).isEqualTo(5);
        assertThat(run.stdout().lines()).containsExactly("typed", "190", "190");
        assertThat(run.otherStderr()).endsWith("complaint");
        assertThat(run.messages()).hasSize(2).first().asString().contains("my out/merged.proto (JVMs: 2)");
        Trace merged = Trace.load(shell.work.resolve("my out/merged.proto"));
        assertThat(merged.slices("app")).hasSize(2);
        assertThat(merged.slices("Db.decode")).hasSize(40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "3</dev/null"})
    void aSignalReachesTheCommandAndTheTraceIsStillMerged(String redirection) throws Exception {
        Run run = shell.prepare(
                        "exec rocprof-sys sample -o out --time-output off -w 1000 -- app.jar serve " + redirection)
                .runUntil("serving", ProcessHandle::destroy);

        assertThat(run.exitCode()).isEqualTo(128 + 15);
        assertThat(run.otherStderr()).isEmpty();
        assertThat(run.files()).contains("out/merged.proto");
    }

    @Test
    void wordsAndJvmOptionsReachTheCommandAsTheyAre() throws Exception {
        Run run = shell.run("""
                LC_ALL=C JDK_JAVA_OPTIONS=-XX:+NotForTheLauncher rocprof-sys run --env 'A=b c' -- sh -c \
                  'printf "%s\\n" "$@" "$A" "$JDK_JAVA_OPTIONS"' sh 'grüße $1' '' @app.jar --help""");

        assertThat(run.succeeded().stdout().lines())
                .containsExactly("grüße $1", "", "@app.jar", "--help", "b c", "-XX:+NotForTheLauncher");
        assertThat(run.messages()).singleElement().asString().contains("Nothing was traced");
        assertThat(run.files()).containsExactly("app.jar");
    }

    @Test
    void fileDescriptorsReachTheCommand() throws Exception {
        Run run = shell.run("""
                echo 'echo logged >&3; cat "$1"; printf "%s\\n" "$2" "$A" "$B"; ls /proc/$$/fd -l | grep -c jar; kill $$' >script
                chmod +x script
                LC_ALL=C A=größe rocprof-sys run --env B=b -- ./script <(echo piped) 'grüße' 3>log
                echo $?; cat log
                rocprof-sys run -o out -- java -jar app.jar 3>log
                rocprof-sys run -- no-such-command 3>log; echo $?""");

        assertThat(run.stdout().lines())
                .containsExactly("piped", "grüße", "größe", "b", "0", "143", "logged", "190", "127");
        assertThat(run.files()).anyMatch(file -> file.endsWith("merged.proto"));
    }

    @Test
    void aCommandThatCannotRunGetsAShellsStatus() throws Exception {
        Files.writeString(shell.work.resolve("notes"), "");
        Run run = shell.run("rocprof-sys run -- no-such-tool; echo $?; rocprof-sys run -- ./notes; echo $?");

        assertThat(run.succeeded().stdout().lines()).containsExactly("127", "126");
        assertThat(run.messages()).hasSize(2).first().asString().endsWith("no-such-tool: no such command");
    }

    @Test
    void simulateListsWhatInstrumentThenTraces() throws Exception {
        Run run = shell.run("""
                rocprof-sys-instrument --simulate -E lambda -- java -jar app.jar > selected
                rocprof-sys-instrument --print-excluded -E lambda -- java -jar app.jar > others
                rocprof-sys-instrument -E lambda --label args -o out --time-output off -- java -jar app.jar""").succeeded();

        assertThat(Files.readAllLines(run.directory().resolve("selected")))
                .containsExactly(
                        "com.acme.App::<init>()",
                        "com.acme.App::main(java.lang.String[])",
                        "com.acme.Db::<init>()",
                        "com.acme.Db::decode(int)",
                        "com.acme.Db::query(int)");
        assertThat(Files.readAllLines(run.directory().resolve("others")))
                .containsExactly("com.acme.App::lambda$main$0(com.acme.Db, int)");
        Trace trace = Trace.load(shell.work.resolve("out/merged.proto"));
        assertThat(trace.slices().inCategory("host").names())
                .containsOnly("app", "App.main", "Db.<init>", "Db.decode", "Db.query");
        assertThat(trace.slices("Db.query")).allMatch(call -> call.args().containsKey("arg0"));
    }

    @Test
    void causalRunsTheCrossProductAndStopsAtAFailure() throws Exception {
        Run run = shell.run("""
                rocprof-sys-causal -e -s 0,50 -F a b -n 2 -g configs -- sh -c 'echo >> runs; [ $(wc -l < runs) -lt 6 ]'""");

        assertThat(run.exitCode()).isEqualTo(1);
        List<String> messages = run.messages();
        assertThat(messages).hasSize(7).last().asString().endsWith("Stopping after run 6 of 8, with status 1");
        assertThat(messages.get(3))
                .matches(".*Run 4 of 8, about 0:\\d\\d:\\d\\d left: CAUSAL_FIXED_SPEEDUP=50 CAUSAL_FUNCTION_SCOPE=b");
        assertThat(Files.readAllLines(shell.work.resolve("configs/causal-5.cfg")))
                .contains(
                        "ROCPROFSYS_MODE = causal",
                        "ROCPROFSYS_CAUSAL_FIXED_SPEEDUP = 0",
                        "ROCPROFSYS_CAUSAL_FUNCTION_SCOPE = a");
    }

    @Test
    void flagsBeatTheEnvironmentWhichBeatsFilesAndAPastRunIsReplayed() throws Exception {
        Files.writeString(shell.work.resolve("my.cfg"), "max_depth = 1\nmax_width = 50\nsampling_freq = 1\n");
        Run run = shell.run("""
                ROCPROFSYS_MAX_WIDTH=60 ROCPROFSYS_SAMPLING_FREQ=2 \
                  rocprof-sys run -c my.cfg -f 3 -o first --time-output off --use-pid off -- app.jar
                mv first/metadata.json past.json; rm -r first my.cfg
                ROCPROFSYS_CONFIG_FILE=past.json java -javaagent:"$AGENT" -jar app.jar""".replace("$AGENT", Jvm.AGENT_JAR.toString())).succeeded();

        assertThat(run.files()).contains("first/metadata.json");
        assertThat(List.of(run.setting("MAX_DEPTH"), run.setting("MAX_WIDTH"), run.setting("SAMPLING_FREQ")))
                .map(Double::valueOf)
                .containsExactly(1.0, 60.0, 3.0);
    }
}
