package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PackagingIT extends EndToEnd {
    @Test
    void aLinkToAScriptFindsItsJarAndMisuseExitsWith2() throws Exception {
        Run run = new Shell(folder).run("""
                ln -s "$(command -v rocprof-sys-avail)" first; ln -s first second
                trap 'rm first second' EXIT
                ./second -b -r FILL_POLICY; ./second --cvs""");

        assertThat(run.stdout().lines()).containsExactly("Setting", "ROCPROFSYS_PERFETTO_FILL_POLICY");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.stderr().lines())
                .containsExactly(
                        "[rocprof-sys] Unknown flag --cvs; the nearest is --csv",
                        "[rocprof-sys] See rocprof-sys avail --help");
    }

    @Test
    void bashCompletesCommandsAndFlagsUnderEitherName() throws Exception {
        Run run = new Shell(folder).prepare("""
                source "$DIST/share/bash-completion/completions/rocprof-sys"
                tab() {
                  COMP_LINE="$*" COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                  $(complete -p "$1" | sed 's/.*-F \\([^ ]*\\).*/\\1/')
                  echo "${COMPREPLY[*]}"
                }
                tab rocprof-sys inst; tab rocprof-sys avail --mark; tab rocprof-sys-instrument --simu""").env("DIST", Shell.DIST).run();

        assertThat(run.stdout().lines().map(String::strip)).containsExactly("instrument", "--markdown", "--simulate");
    }

    @Test
    void theJarHasTheLicenceOfEachLibraryInIt() throws Exception {
        try (JarFile jar = new JarFile(Jvm.AGENT_JAR.toFile())) {
            String notice = text(jar, "META-INF/licenses/NOTICE.txt");
            List<String> roots = matches(
                    "\0(?:[\0-\u00FF]{3})((?:com|net|org|io)/[a-z]+|one|picocli)/[\\w/$]+\\.class\u00CA\u00FE",
                    text(jar, "dev/rocprofsys/premain/private.bin"));

            assertThat(roots)
                    .as("a new library needs a line in NOTICE.txt, and here")
                    .containsOnly(
                            "com/google", "com/sun", "net/bytebuddy", "one", "org/objectweb", "org/sqlite", "picocli");
            assertThat(notice)
                    .contains(
                            "Gson",
                            "protobuf-java",
                            "JNA",
                            "Byte Buddy",
                            "ASM",
                            "async-profiler",
                            "picocli",
                            "sqlite-jdbc");
            for (String licence : matches("(\\S+\\.txt)", notice)) {
                assertThat(text(jar, "META-INF/licenses/" + licence)).containsIgnoringCase("copyright");
            }
            assertThat(text(jar, "META-INF/LICENSE")).contains("MIT");
        }
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    private static String text(JarFile jar, String entry) throws Exception {
        return new String(jar.getInputStream(jar.getEntry(entry)).readAllBytes(), StandardCharsets.ISO_8859_1);
    }
}
