package dev.rocprofsys.core.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest {
    @ParameterizedTest
    @CsvSource({
        "app.jar, app",
        "/opt/my app/shop-1.2.3.jar, shop-1.2.3",
        "../APP.JAR, APP",
        "jenkins.war, jenkins",
        "com.acme.Main, Main",
        "Main, Main",
        "com.acme.shop/com.acme.shop.Server, Server",
        "'', java"
    })
    void theTagIsTheJarOrTheMainClass(String main, String tag) {
        assertThat(Program.tagOf(main)).isEqualTo(tag);
    }

    @Test
    void wordsKeepTheirBlanksWhereTheCommandLineIsKnown() {
        List<String> jvmCommand = List.of("java", "-Xmx1g", "-jar", "my app.jar", "", "two words");

        assertThat(Program.words("my app.jar  two words", jvmCommand)).containsExactly("my app.jar", "", "two words");
    }

    @Test
    void wordsAreSplitAtBlanksOtherwise() {
        assertThat(Program.words("Main a b", List.of("java", "@arguments"))).containsExactly("Main", "a", "b");
        assertThat(Program.words("", List.of("embedder"))).containsExactly("");
    }

    @Test
    void theLaunchersRankComesBeforeSlurms() {
        assertThat(rank(Map.of("SLURM_PROCID", "0", "OMPI_COMM_WORLD_RANK", "5")))
                .isEqualTo("5");
        assertThat(rank(Map.of("SLURM_PROCID", "2", "PMI_RANK", "../x"))).isEqualTo("2");
        assertThat(rank(Map.of("SLURM_PROCID", ""))).isNull();
    }

    @Test
    void aRankIsPartOfTheProcessName() {
        assertThat(Launches.program(null, Map.of()).processName()).isEqualTo("app");
        assertThat(Launches.program("5", Map.of()).processName()).isEqualTo("app rank 5");
    }

    @Test
    void theCurrentProgramHasThisPid() {
        assertThat(Program.current().pid()).isEqualTo(ProcessHandle.current().pid());
    }

    private static String rank(Map<String, String> environment) {
        return Program.firstNumber(environment, Program.RANK_VARIABLES);
    }
}
