package dev.rocprofsys.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisuseTest {
    /** Over the kernel's largest, so that no process has it. */
    private static final String NO_PID = "99999999";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rnu -- true                          | Unknown command rnu; the nearest is run
            run --proflie -- true                | Unknown flag --proflie; the nearest is --profile
            run --sampling-frq=5 -- true         | the nearest is --sampling-freq
            run                                  | Put -- and the command after the flags
            run -c a.cfg true                    | Put -- and the command after the flags
            run -f fast -- true                  | --sampling-freq fast: expected a number
            run -f 1 -f 2 -- true                | --sampling-freq is given twice
            run -f                               | Missing required parameter
            run -P onn -- true                   | the nearest choice is on
            run -I mpi -- true                   | the nearest choice is mpip
            run --trace-fill-policy ring -- true | expected one of
            run --periods 5 -- true              | expected delay:duration
            run --env A -- true                  | expected NAME=VALUE
            run -l ( -- java                     | Unclosed group
            run -l jdk8 -- java                  | matches no 'java'
            sample -t 9-1 -- true                | --tids 9-1: expected all, none, or numbers
            instrument -- true                   | shows no main class
            instrument -I a( -- true             | is no regular expression
            instrument --simulate -I a.* -- true | --simulate needs a jar
            instrument -p 7                      | attach -I 'com.acme.*' 7
            causal -s 120 -- true                | expected percentages from 0 to 100
            causal -F ( -- true                  | is no regular expression
            causal -n 0 -- true                  | the nearest choice is 1
            causal -s 0 5 -n 999999 -- true      | over 1000000 runs
            causal -m lines -- true              | the nearest choice is line
            attach tomcat                        | tomcat is no pid
            attach -d 30                         | The pid is missing
            attach -d 0 99999999                 | the nearest choice is 0.001
            attach -I a::b::c 99999999           | is none of com.acme.*
            avail -r (                           | Unclosed group
            avail --csv -M                       | Choose one of --csv and --markdown
            avail -G -F jsn                      | the nearest is json
            open a b                             | Unexpected argument b
            """)
    void itSaysWhatIsWrongAndExitsWith2(String line, String advice) {
        Invocation misuse = Invocation.of(line.split(" "));

        assertThat(misuse.messages().get(0)).contains(advice);
        assertThat(misuse.messages()).last().asString().matches("See rocprof-sys.* --help");
        assertThat(misuse.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "sample", "instrument", "causal", "attach"})
    void aConfigFileThatCannotBeReadIsMisuse(String command) throws IOException {
        Path config = Files.writeString(folder.resolve("a.cfg"), "profile = on\nconfig_file = a.cfg\n");

        Invocation misuse = Invocation.of(command, "-c", config.toString(), "--", NO_PID);

        assertThat(misuse.messages().get(0)).contains("a.cfg:2", "cycle");
        assertThat(misuse.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-P PID", "-P off PID", "-I a.* b.* PID", "--use-jfr PID", "-d 5 PID", "PID -d 5"})
    void noFlagOfAttachTakesThePid(String words) {
        Invocation attach = Invocation.of(("attach " + words.replace("PID", NO_PID)).split(" "));

        assertThat(attach.messages()).containsExactly("Cannot attach to " + NO_PID + ": there is no such process");
        assertThat(attach.status()).isEqualTo(1);
    }

    static Set<String> commands() {
        return Cli.commandLine().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandHasHelp(String command) {
        Invocation help = Invocation.of(command, "--help");

        assertThat(help.stdout()).startsWith("Usage: rocprof-sys " + command);
        assertThat(help.status()).isZero();
    }
}
