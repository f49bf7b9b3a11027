package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.e2e.programs.Everything;
import dev.rocprofsys.e2e.programs.Garbage;
import dev.rocprofsys.e2e.programs.Sampled;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

@EnabledForJreRange(max = JRE.JAVA_21)
class SecurityManagerIT extends EndToEnd {
    static class Guarded {
        @SuppressWarnings("removal")
        public static void main(String[] args) {
            System.setSecurityManager(new SecurityManager());
            for (int round = 0; round < 20; round++) {
                Sampled.spin(100);
            }
            Garbage.collect();
        }
    }

    @Test
    void theAgentsThreadsKeepTheirPermissionsWhenTheProgramHasNone() throws Exception {
        Run run = java(Guarded.class).options("-Djava.security.manager=allow").run();

        assertThat(run.messages()).hasSize(2);
        assertThat(run.trace().samples("java.cpu")).anyMatch(sample -> sample.isIn("Sampled.spin"));
        assertThat(run.trace().slices().startingWith("GC ")).isNotEmpty();
    }

    @Test
    void withAllPermissionsNothingIsMissing() throws Exception {
        Path policy = Files.writeString(folder.resolve("all"), "grant { permission java.security.AllPermission; };");

        Run run = java(Everything.class)
                .options("-Djava.security.manager", "-Djava.security.policy=" + policy)
                .run();

        assertThat(run.exitCode()).isZero();
        assertThat(run.messages()).hasSize(2);
        assertThat(run.trace().slices().inCategory("ompt")).isNotEmpty();
    }
}
