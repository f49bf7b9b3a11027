package dev.rocprofsys.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.settings.MethodPattern;
import dev.rocprofsys.core.settings.Settings;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class FlagsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -o out run-                 | OUTPUT_PATH=out OUTPUT_PREFIX=run-
            -PH -T false                | PROFILE=on USE_PROCESS_SAMPLING=on TRACE=false
            -F                          | PROFILE=on FLAT_PROFILE=on
            -w 2                        | TRACE_DELAY=2 SAMPLING_DELAY=2 CAUSAL_DELAY=2
            -c a.cfg b.cfg -c c.cfg     | CONFIG_FILE=a.cfg:b.cfg:c.cfg
            -S realtime                 | USE_SAMPLING=on SAMPLING_REALTIME=on
            --cputime 9 1 0 2-3         | USE_SAMPLING=on SAMPLING_CPUTIME=on SAMPLING_CPUTIME_FREQ=9 SAMPLING_CPUTIME_DELAY=1 SAMPLING_CPUTIME_TIDS=0,2-3
            -I mutex-locks -E ompt rocm | TRACE_THREAD_LOCKS=on USE_OMPT=off ROCM_DOMAINS=
            --use-jfr --max-depth=5     | USE_JFR=on MAX_DEPTH=5
            -v -1 --fork                | VERBOSE=-1
            """)
    void theNativeToolsFlagsSetSettings(String flags, String settings) {
        RunCommand run = RunCommand.run();
        new CommandLine(run.spec()).parseArgs((flags + " -- java -PH").split(" "));

        assertThat(run.flags.assignments())
                .map(assignment -> assignment.name() + "=" + assignment.value())
                .containsExactlyInAnyOrder(settings.split(" "));
        assertThat(run.command().words()).containsExactly("java", "-PH");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            com.acme.*, false, true
            acme.*,     false, false
            query,      false, true
            ^query,     false, false
            query,      true,  false
            Db$,        true,  true
            acme$,      true,  false
            """)
    void aWordIsAPatternOrARegularExpression(String word, boolean ofClass, boolean selects) {
        List<MethodPattern> patterns = Settings.INSTRUMENT.type().parse(InstrumentCommand.asPattern(word, ofClass));

        assertThat(patterns.get(0).matches("com.acme.Db", "query")).isEqualTo(selects);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            java -Xmx1g -jar lib/shop.jar x,                     shop
            mpirun -n 2 /jdk/bin/java -cp a.jar com.acme.Main,   Main
            java --add-opens a/b=c --class-path=a.jar acme.Main, Main
            java -p mods -m shop/com.acme.Main,                  Main
            ./bin/nightly.sh app.jar,                            nightly.sh
            """)
    void theOutputIsNamedForTheProgram(String command, String tag) {
        assertThat(UserCommand.of(List.of(command.split(" "))).program().tag()).isEqualTo(tag);
    }
}
