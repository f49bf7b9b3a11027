package dev.rocprofsys.core.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java -Xmx4g -Xss512k -Xint -Xshare:off App               | java -Xmx4g -Xss512k -Xint -Xshare:off App
            java -XX:+UseZGC -XX:MaxRAMPercentage=75.0 App           | java -XX:+UseZGC -XX:MaxRAMPercentage=75.0 App
            java -XX:OnError=x -XX:Flags=1x -Xlog:gc:x -Xrunjdwp:x App | java App
            java -Da.key=x -Dflag -agentlib:a=x -javaagent:a=x App   | java -Da.key -Dflag App
            java -cp x --add-opens x --source=17 -Xmx1g App -Dx -Xx  | java -Xmx1g App
            java -jar -Xmx1g App -Dx                                 | java -jar -Xmx1g App
            java -m App -Dx                                          | java App
            java --module=App -Dx                                    | java App
            java @flags -Xmx1g App -Dx                               | java -Xmx1g App
            java @flags-and-main -Dx                                 | java App
            ''                                                       | App
            """)
    void onlyWhatCannotHoldASecretIsKept(String command, String kept) {
        assertThat(JvmCommand.withoutArguments(List.of(command.split(" ")), "App"))
                .containsExactly(kept.split(" "));
    }
}
