package dev.rocprofsys.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rocprofsys.perfetto.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@code sh} block of the README and of every page in {@code docs}. A page's blocks run in order, in one
 * shell and one folder, which {@code src/test/manual/setup.sh} furnishes with {@code app.jar} and the like. A comment on
 * the line before a block marks it:
 *
 * <ul>
 *   <li>{@code <!-- test: trace before.proto -->} runs those commands first.
 *   <li>{@code <!-- no test: the reason -->} leaves the block out.
 * </ul>
 */
class ManualIT extends EndToEnd {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)^(?: *<!-- (test|no test): ([^\n]+) -->\n+)? *```(?:sh|bash|shell)\n(.*?)^ *```");

    /** A mistake in a setting or a pattern leaves the exit status at 0. */
    private static final Pattern COMPLAINT =
            Pattern.compile("] (Unknown |Bad value|Ignoring |Cannot |Nothing was traced|No method)");

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Shell.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of("README.md"), docs.map(page -> "docs/" + page.getFileName()))
                    .filter(page -> page.endsWith(".md") && !commandsOf(page).isEmpty())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsCommandsWork(String page) throws Exception {
        String commands = commandsOf(page);
        Run run = new Shell(folder)
                .prepare("source \"$ROOT/src/test/manual/setup.sh\"; set -x\n" + commands)
                .env("ROOT", Shell.ROOT)
                .env("MAVEN_HOME", System.getProperty("e2e.maven"))
                .env("MAVEN_REPOSITORY", System.getProperty("e2e.repository"))
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
                .run();

        assumeFalse(run.stderr().contains("Port 9001 is in use"), "another program has the one port of 'open'");
        String transcript = page + " failed. ManualIT says how to mark a block.\n" + run.stderr() + run.stdout();
        assertThat(run.exitCode()).as(transcript).isZero();
        assertThat(run.messages()).as(transcript).noneMatch(COMPLAINT.asPredicate());
        if (commands.contains("-javaagent")) {
            assertThat(run.files()).as(transcript).anyMatch(file -> file.contains("metadata") || file.endsWith(".coz"));
        }
        for (String file : run.files()) {
            if (file.endsWith(".proto")) {
                assertThat(Trace.load(run.directory().resolve(file)).slices())
                        .as(file)
                        .isNotEmpty();
            }
        }
    }

    private static String commandsOf(String page) {
        try {
            return BLOCK.matcher(Files.readString(Shell.ROOT.resolve(page)))
                    .results()
                    .filter(block -> !"no test".equals(block.group(1)))
                    .map(ManualIT::withItsSetUp)
                    .collect(Collectors.joining());
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static String withItsSetUp(MatchResult block) {
        return (block.group(2) == null ? "" : block.group(2) + "\n") + block.group(3);
    }
}
