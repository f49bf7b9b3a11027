package dev.rocprofsys.core.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.settings.Configuration;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathKeysTest {
    private static final Program ALONE = Launches.program(
            null, Map.of("STAGE", "test", "API_TOKEN", "hunter2", "DB", "pg://me:hunter2@db"), "-n", "in/a.csv");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rocprofsys-%tag%-output       | rocprofsys-app-output
            %tag%%pid%                    | app4242
            %rank%/%size%/%job%/%nid%     | 0/1/0/4242
            %p-%r-%s-%j                   | 4242-0-1-0
            %launch_time%                 | 2025-03-05_17.07
            %argv%                        | opt_app.jar_-n_in_a.csv
            %args%                        | -n_in_a.csv
            %argt%                        | app_-n_in_a.csv
            %arg2%                        | in_a.csv
            a%arg9%%arg9_hash%b           | ab
            %env{STAGE}%/$env{STAGE}      | test/test
            a%env{UNSET}%$cfg{UNSET}b     | ab
            %env{API_TOKEN}% $env{DB}     | *** pg://***@db
            %cfg{ROCPROFSYS_ENABLE_CATEGORIES}% | user-host
            %unknown%/50%/$HOME/$env{/%   | %unknown%/50%/$HOME/$env{/%
            50%-%tag%                     | 50%-app
            """)
    void expands(String template, String expected) {
        assertThat(expand(template, ALONE)).isEqualTo(expected);
    }

    @Test
    void aRankHasItsJobsNumbers() {
        Program rank = Launches.program("3", Map.of("SLURM_NTASKS", "8", "SLURM_JOB_ID", "77"));

        assertThat(expand("%rank%/%size%/%job%/%nid%/%pid%", rank)).isEqualTo("3/8/77/3/4242");
    }

    @Test
    void hashesAreMd5() {
        // From the test suite of RFC 1321.
        assertThat(expand("%args_hash%", Launches.program(null, Map.of(), "abc")))
                .isEqualTo("900150983cd24fb0d6963f7d28e17f72");
        assertThat(expand("%m", ALONE)).hasSize(32).isEqualTo(expand("%argt_hash%", ALONE));
    }

    @Test
    void argumentsCannotLeaveTheFolderOrOutgrowAFileName() {
        assertThat(expand("%args%", Launches.program(null, Map.of(), "../../data")))
                .isEqualTo("data");
        assertThat(expand("%args%", Launches.program(null, Map.of(), "\u4e16".repeat(500)))
                        .getBytes(StandardCharsets.UTF_8))
                .hasSizeBetween(1, 255);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theParentIsTheRealOne() {
        assertThat(expand("%ppid%", ALONE))
                .isEqualTo(Long.toString(
                        ProcessHandle.current().parent().orElseThrow().pid()));
    }

    private static String expand(String template, Program program) {
        Configuration configuration = Launches.configuration("enable_categories=user,host");
        return new PathKeys(program, configuration, new LaunchTime(Launches.MILLIS, 0)).expand(template);
    }
}
