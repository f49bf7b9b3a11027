package dev.rocprofsys.causal.experiment;

import static java.util.Collections.frequency;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.causal.experiment.Candidates.Candidate;
import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sped up, and by how much. */
class ChoiceTest {
    private static final Location HOT = new Location("a.B.hot", "a/B.java", 0);
    private static final Location WARM = new Location("a.B.warm", "a/B.java", 0);
    private static final Location COLD = new Location("a.B.cold", "a/B.java", 0);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FUNCTION_SCOPE=                             | com.acme.Db.query
            FUNCTION_SCOPE=update; Db.query             | com.acme.Db.query
            FUNCTION_SCOPE=Db::query                    | com.acme.Db.query
            FUNCTION_SCOPE=update                       |
            FUNCTION_SCOPE=Db,FUNCTION_EXCLUDE=query    |
            FUNCTION_SCOPE=(                            | com.acme.Db.query
            SOURCE_SCOPE=acme/Db.java                   | com.acme.Db.query
            SOURCE_SCOPE=acme                           |
            SOURCE_SCOPE=\\QDb.java                     | com.acme.Db.query
            MODE=line,SOURCE_SCOPE=Db.java:42           | com/acme/Db.java:42
            MODE=line,SOURCE_SCOPE=Db.java:4            |
            MODE=line,SOURCE_EXCLUDE=Db.java:4[0-9]     |
            """)
    void scopesSelect(String settings, String expected) {
        Location place = new Scope(configured(settings.split(","))).locate("com.acme.Db", "query", "Db.java", 42);

        assertThat(place == null ? null : place.name()).isEqualTo(expected);
    }

    @Test
    void mainIsNeverSelectedButItsLinesAre() {
        assertThat(new Scope(configured()).locate("App", "main", "App.java", 3)).isNull();
        assertThat(new Scope(configured("MODE=line")).locate("App", "main", "App.java", 3))
                .isEqualTo(new Location("App.main", "App.java", 3));
    }

    @Test
    void librariesAreOutOfScopeUntilTheyAreNamed() {
        Scope byDefault = new Scope(configured());
        Scope widened = new Scope(configured("BINARY_SCOPE=%MAIN%;h2"));

        assertThat(byDefault.includesBinary("/app.jar", true)).isTrue();
        assertThat(byDefault.includesBinary("/lib/h2.jar", false)).isFalse();
        assertThat(widened.includesBinary("/app.jar", true)).isTrue();
        assertThat(widened.includesBinary("/lib/h2.jar", false)).isTrue();
    }

    @Test
    void halfOfAllSpeedupsAreBaselinesAndASeedRepeatsThem() {
        List<Integer> dealt = deal("RANDOM_SEED=7", "SPEEDUP_DIVISIONS=20");

        assertThat(frequency(dealt, 0)).isEqualTo(dealt.size() / 2);
        assertThat(dealt).containsOnly(0, 20, 40, 60, 80, 100);
        assertThat(dealt).isEqualTo(deal("RANDOM_SEED=7", "SPEEDUP_DIVISIONS=20"));
    }

    @Test
    void aFixedPoolIsDealtWithItsRepeats() {
        assertThat(new Speedups(configured("FIXED_SPEEDUP=0,0,10-20")).nextBatch())
                .containsExactlyInAnyOrder(0, 0, 10, 15, 20);
    }

    @Test
    void turnsFollowTheRootOfTheTimeSpent() {
        Candidates candidates = new Candidates();
        candidates.add(nCopies(400, List.of(HOT)));
        candidates.add(nCopies(100, List.of(WARM)));
        candidates.add(nCopies(1, List.of(COLD)));

        List<Location> turns =
                Stream.generate(() -> next(candidates).place).limit(30).toList();

        assertThat(frequency(turns, HOT)).isEqualTo(20);
        assertThat(frequency(turns, WARM)).isEqualTo(10);
    }

    @Test
    void codeThatIsTooShortToTimeLeavesItsSamplesToItsCaller() {
        Candidates candidates = new Candidates();
        candidates.add(nCopies(10, List.of(HOT, WARM)));
        candidates.retire(next(candidates).place);
        candidates.add(nCopies(10, List.of(HOT, WARM)));

        assertThat(next(candidates).place).isEqualTo(WARM);
        assertThat(candidates.samples()).containsEntry(WARM, 15L);
    }

    @Test
    void codeThatWasNotCalledRestsAndGetsAnotherTurn() {
        Candidates candidates = new Candidates();
        candidates.add(List.of(List.of(HOT), List.of(HOT), List.of(WARM)));
        candidates.missed(next(candidates));

        List<Location> turns =
                Stream.generate(() -> next(candidates).place).limit(40).toList();

        assertThat(turns.subList(0, 20)).containsOnly(WARM);
        assertThat(turns).contains(HOT);
    }

    private static Candidate next(Candidates candidates) {
        return candidates.next(8, place -> true).orElseThrow();
    }

    private static List<Integer> deal(String... settings) {
        Speedups speedups = new Speedups(configured(settings));
        return Stream.generate(speedups::nextBatch)
                .limit(50)
                .flatMap(List::stream)
                .toList();
    }

    private static Configuration configured(String... settings) {
        List<Assignment> assignments = new ArrayList<>();
        for (String setting : settings) {
            String[] nameAndValue = setting.split("=", 2);
            assignments.add(new Assignment("CAUSAL_" + nameAndValue[0], nameAndValue[1], "the test"));
        }
        return new Configuration(assignments);
    }
}
